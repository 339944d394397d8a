#include "qfam/recall.hpp"

#include <cmath>

#include "qfam/sides.hpp"

namespace granulearn::qfam {

std::vector<double> recall(const Space& space, const Network& network, size_t node,
                           Random& random) {
  const std::vector<Side> sides = sides_of(space, network, node);
  std::vector<double> row(sides.size(), kMissing);
  if (row.empty()) return row;
  for (const Axis& axis : space.axes) {
    double& cell = row[axis.input];
    const Side& side = sides[axis.input];
    if (axis.kind == Axis::Kind::kBlank || side.all_missing || !std::isnan(cell)) continue;
    if (axis.kind == Axis::Kind::kLevels) {
      cell = side.levels.empty() ? kUnseen : side.levels[random.below(side.levels.size())];
    } else if (side.is_ignored()) {
      cell = axis.knots[random.below(axis.knots.size())];
    } else {
      // Each end was some row's value, which a point between them need not be.
      cell = random.below(2) == 0 ? side.low : side.high;
    }
  }
  return row;
}

}  // namespace granulearn::qfam
