// Moves a list's bounds from the edges of bins to short numbers.
#pragma once

#include <vector>

#include "explain/rules/evidence.hpp"
#include "explain/rules/rule.hpp"

namespace granulearn::rules {

/// Gives each bound the fewest digits that cost next to nothing beside its best place. Where a
/// class ends inside a bin the search patches it with more conditions and rules, which then go.
void round_bounds(std::vector<Rule>& rules, const Evidence& evidence);

}  // namespace granulearn::rules
