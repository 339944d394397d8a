// How well one class's probability ranks its rows above the others.
#pragma once

#include <vector>

#include "eval/outcomes.hpp"

namespace granulearn {

struct RocPoint {
  double false_positive_rate = 0;
  double true_positive_rate = 0;
};

struct Roc {
  /// NaN, with the rest empty, when no row or every row is of the class.
  double area = kMissing;
  /// For each row, the share of the other side that it is ranked correctly against, ties counting
  /// half. The mean over either side is the area (DeLong's placement values).
  std::vector<double> placements;
  /// From (0, 0) to (1, 1), thinned to about 200 points.
  std::vector<RocPoint> curve;
};

[[nodiscard]] Roc roc_of(const Outcomes& outcomes, size_t label);

}  // namespace granulearn
