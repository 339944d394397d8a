// What a list is judged on.
#pragma once

#include <span>
#include <vector>

#include "explain/rules/sampler.hpp"

namespace granulearn::rules {

/// Of a rule apart from its conditions, which cost 1 each.
inline constexpr double kRulePrice = 1;

/// A point of a box, from which a rule can start.
struct Seed {
  size_t point = 0;
  size_t node = 0;
  int label = 0;
  double value = 0;  ///< The box's.
};

/// A list's score is what its answers earn at these points, less the price of its conditions.
struct Evidence {
  std::span<const InputKind> kinds;
  std::vector<size_t> inputs;  ///< Those that conditions may test.
  Grid<double> cells;
  Grid<float> earnings;  ///< By point and label, in units of the price of one condition.
  std::vector<Seed> seeds;
};

/// Points drawn from the boxes, followed by the rows in `given`, which may have none.
[[nodiscard]] Evidence gather(Sampler& sampler, const Cases& given, size_t max_rules);

}  // namespace granulearn::rules
