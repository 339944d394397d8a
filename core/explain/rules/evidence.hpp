// What a list is judged on.
#pragma once

#include <vector>

#include "explain/rules/cases.hpp"
#include "explain/rules/words.hpp"

namespace granulearn::rules {

/// Of a rule apart from its conditions, which cost 1 each.
inline constexpr double kRulePrice = 1;

struct Options {
  size_t max_rules = 12;     ///< The default rule is one of them.
  bool rare_classes = true;  ///< See `Evidence::rare`.
};

/// A list's score is what its answers earn at these points, less the price of its conditions.
struct Evidence {
  std::vector<InputKind> kinds;  ///< The model's features, then a category for each of `words`.
  std::vector<Word> words;
  Grid<double> cells;
  Grid<float> earnings;  ///< By point and label, in units of the price of one condition.
  /// The classes that are so rare that the model seldom answers them. They earn more, so that rules
  /// set apart the rows where they are likeliest.
  std::vector<size_t> rare;
};

/// Points drawn for the model, followed by the rows in `given`, which may have none.
[[nodiscard]] Evidence gather(const Classifier& model, Cases given, const Options& options,
                              Random& random);

}  // namespace granulearn::rules
