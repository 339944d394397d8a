// What the training rows show of the target: its bounds, and the links that could suit it.
#pragma once

#include <span>

#include "iim/inputs/feature.hpp"
#include "iim/target.hpp"

namespace granulearn::iim {

/// With the identity link. Predictions may go `margin` times the training range beyond it.
/// `column` describes the target as a feature would.
[[nodiscard]] Target plain_target(const Feature& column, double margin);

/// Gives `target` the bounds that `values` keep to, and says whether they are counts.
/// Values that follow a `formula` end at 5 or 100 only because its inputs do.
void find_bounds(std::span<const double> values, bool formula, Target& target);

/// `target` with the link that its nature suggests, which may be the identity still.
[[nodiscard]] Target linked_target(std::span<const double> values, Target target);

/// The geometric mean, over `values`, of the target's units in one of `starting_score`. Errors on
/// the link's scale times this can be compared with plain ones: G. E. P. Box and D. R. Cox (1964),
/// "An analysis of transformations", Journal of the Royal Statistical Society B 26(2).
[[nodiscard]] double stretch_of(const Target& target, std::span<const double> values);

/// What the link makes of a standard value, with its bounds softened so that all are finite.
[[nodiscard]] double starting_score(Link link, double standard);

}  // namespace granulearn::iim
