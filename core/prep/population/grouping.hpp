// Principal direction divisive partitioning: D. Boley (1998), Data Mining and Knowledge Discovery
// 2(4). The group with the greatest scatter is cut across its first principal axis, again and
// again.
#pragma once

#include <vector>

#include "base/grid.hpp"

namespace granulearn {

using RowGroup = std::vector<size_t>;

/// Cuts `groups` of the rows of `points` until there are `most`, or none has two parts of `fewest`
/// rows. The parts of a group take its place. `points` has whole vectors of floats in each row.
void divide_groups(const Grid<float>& points, size_t most, size_t fewest,
                   std::vector<RowGroup>& groups);

}  // namespace granulearn
