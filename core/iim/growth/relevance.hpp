// Which features the granules should look at.
#pragma once

#include <vector>

#include "iim/growth/binned_rows.hpp"
#include "iim/polynomial/polynomial.hpp"
#include "iim/rules/seeding.hpp"

namespace granulearn::iim {

/// By feature: roughly, the variance of the score that it accounts for, through `polynomial` or
/// through a pattern in the errors that this leaves on the training rows of `objective`.
Task<std::vector<double>> relevance_of(const BinnedRows& rows, const Features& features,
                                       const Polynomial& polynomial, const Objective& objective);

/// At most `most` features, the most relevant first, and weighted by relevance. Unless `all`, the
/// hopeless ones are left out of a wide table's.
[[nodiscard]] Subspace relevant_subspace(const Features& features,
                                         std::span<const double> relevance, size_t most, bool all);

/// A grid over a few features in which errors differ from cell to cell.
struct ErrorGrid {
  std::vector<GridAxis> axes;
  Pattern pattern;
};

/// A greedy search of the grids over `candidates`.
Task<ErrorGrid> best_grid(const BinnedRows& rows, const Objective& objective,
                          std::span<const size_t> candidates);

}  // namespace granulearn::iim
