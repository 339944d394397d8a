// Step 1 of Section 2.3: the features, the link, and the polynomial over them.
#pragma once

#include "iim/inputs/encoding.hpp"
#include "iim/polynomial/selection.hpp"
#include "iim/time/trend_fit.hpp"

namespace granulearn::iim {

/// The rows are those of the encoding, in its order.
struct GlobalFit {
  Features features;
  Target target;
  PolynomialFit fit;
  Grid<float> x;
  std::vector<float> y;

  // For a time series.
  std::optional<Feature> date;
  Slope slope;
  std::vector<float> levels;  ///< By row, if they were taken out before the folds.

  /// Its scores are those of the slope and the levels, and it has no training rows yet.
  [[nodiscard]] Objective objective() const;
};

/// If `is_series`, the last of the encoding's features is the date.
Task<> fit_global(const Inputs& inputs, const Encoding& encoding, const Plan& plan, bool is_series,
                  GlobalFit& out);

}  // namespace granulearn::iim
