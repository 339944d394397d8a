// Moves a list's bounds from the edges of bins to short numbers.
#pragma once

#include <span>

#include "rules/evidence.hpp"
#include "rules/rule.hpp"

namespace granulearn::rules {

/// Gives each bound the fewest digits that cost next to nothing beside its best place.
void round_bounds(std::span<Rule> rules, const Evidence& evidence);

}  // namespace granulearn::rules
