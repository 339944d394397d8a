// The training rows' cells as bins of curves and bands of pairs.
#pragma once

#include <span>
#include <vector>

#include "base/task.hpp"
#include "global/curve.hpp"
#include "global/problem.hpp"

namespace granulearn::global {

struct BinnedColumn {
  std::vector<std::uint32_t> bins;  ///< By row.
  /// By bin, over a range of about 1: where the smoother takes an ordered curve's bins to lie.
  std::vector<double> positions;
};

struct Binned {
  std::vector<Curve> curves;          ///< With bands, and with weights of zero.
  std::vector<BinnedColumn> columns;  ///< By curve.
};

/// It reads no target, so the folds can share it. Columns that do not vary get no curve.
Task<Binned> bin_inputs(const Problem& problem, size_t width);

}  // namespace granulearn::global
