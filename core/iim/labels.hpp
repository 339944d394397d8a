#pragma once

#include "iim/rule_set.hpp"

namespace granulearn::iim {

/// Fills in where each rule applies, from the first few of `rows`.
void label_rules(RuleSet& set, const Grid<float>& x, std::span<const size_t> rows);

}  // namespace granulearn::iim
