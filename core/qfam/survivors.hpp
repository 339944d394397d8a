// Which nodes stay when some must go.
#pragma once

#include <span>
#include <vector>

#include "qfam/network.hpp"

namespace granulearn::qfam {

/// A flag for each node. Each class first fills its `reserved` places with its best nodes; then
/// `eligible` nodes stay, in the order of `ranking`, until there are `most`.
[[nodiscard]] std::vector<std::uint8_t> survivors(std::span<const size_t> ranking,
                                                  std::span<const int> labels,
                                                  std::span<const std::uint8_t> eligible,
                                                  std::vector<size_t> reserved, size_t most);

/// The same for a network that has filled its `room` and needs a new node for `label`. An eighth
/// goes at once, which spreads the cost. Nodes rank by the logarithm of their value, plus
/// `youth_bonus` times their place from the oldest, 0, to the newest, 1.
[[nodiscard]] std::vector<std::uint8_t> making_room(std::span<const Rating> ratings, size_t room,
                                                    int label, double youth_bonus);

}  // namespace granulearn::qfam
