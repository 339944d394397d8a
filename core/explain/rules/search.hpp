// Chooses the rules and their order, by local search.
#pragma once

#include <vector>

#include "base/random.hpp"
#include "explain/rules/evidence.hpp"
#include "explain/rules/rule.hpp"

namespace granulearn::rules {

/// The list of the best score that a bounded search finds, with its default. Bounds are not yet
/// rounded.
[[nodiscard]] std::vector<Rule> search(const Evidence& evidence, size_t max_rules, Random& random);

}  // namespace granulearn::rules
