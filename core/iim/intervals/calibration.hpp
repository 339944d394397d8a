// Fitting intervals to the errors on held-out rows.
#pragma once

#include "base/random.hpp"
#include "base/task.hpp"
#include "iim/intervals/intervals.hpp"
#include "iim/objective.hpp"

namespace granulearn::iim {

/// A row as it was scored by a model that had not learned from it.
struct HeldRow {
  size_t row = 0;
  double score = 0;
  double error = 0;         ///< The target less the prediction, in standard units.
  bool calibrates = false;  ///< It did not say when to stop, either.
};

/// A gamma regression of the errors' sizes on the score and the most relevant of `inputs`.
Task<Spread> fit_spread(const Grid<float>& x, std::span<const HeldRow> held,
                        std::span<const size_t> inputs);

[[nodiscard]] Quantiles fit_quantiles(const Grid<float>& x, std::span<const HeldRow> held,
                                      const Spread& spread);

/// Over the features with the most `relevance`, from the first rows of `x`.
Task<Novelty> fit_novelty(const Grid<float>& x, size_t rows, std::span<const double> relevance,
                          Random& random);

}  // namespace granulearn::iim
