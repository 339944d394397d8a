// An ordered list of rules over a learner's inputs.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "base/archive.hpp"

namespace granulearn::rules {

/// A test on one input. As constructed, it holds for every cell that is not missing.
struct Condition {
  size_t input = 0;
  double above = -HUGE_VAL;
  double at_most = HUGE_VAL;
  std::vector<int> levels;  ///< Category codes, rising.
  bool only = false;        ///< The cell must be one of `levels`, rather than none of them.
  bool or_missing = false;

  [[nodiscard]] bool holds(double cell) const;
  void persist(Archive& archive) { archive(input, above, at_most, levels, only, or_missing); }
};

struct Rule {
  std::vector<Condition> conditions;  ///< Each on another input. The default rule has none.
  int label = 0;
  double support = 0;         ///< The rows that reach the rule and meet it.
  double precision = 0;       ///< The share of those that have its label; 0 if there are none.
  std::vector<size_t> nodes;  ///< The boxes that back it, the most valued first.

  [[nodiscard]] bool holds(std::span<const double> row) const;
  /// Only what predicting needs.
  void persist(Archive& archive) { archive(conditions, label); }
};

/// The place of the first rule that holds. The last one must be a default.
[[nodiscard]] size_t first_match(std::span<const Rule> rules, std::span<const double> row);

}  // namespace granulearn::rules
