// Prediction intervals by normalised, group-wise conformal prediction.
//
// V. Vovk, A. Gammerman and G. Shafer (2005), "Algorithmic Learning in a Random World", Springer.
// J. Lei, M. G'Sell, A. Rinaldo, R. J. Tibshirani and L. Wasserman (2018), "Distribution-free
// predictive inference for regression", Journal of the American Statistical Association 113(523).
#pragma once

#include <span>
#include <vector>

#include "base/grid.hpp"
#include "iim/inputs/feature.hpp"
#include "iim/polyline.hpp"
#include "iim/polynomial/polynomial.hpp"

namespace granulearn::iim {

/// How far an interval goes from the prediction on each side.
struct Reach {
  double below = 0;
  double above = 0;
};

/// The size of error to expect of a row, in standard units: e^(by_score + by_features).
struct Spread {
  Polyline by_score;
  Polynomial by_features;

  [[nodiscard]] double operator()(double score, std::span<const float> x) const;
  void persist(Archive& archive) { archive(by_score, by_features); }
};

/// The calibration rows' errors, each over its spread.
struct Quantiles {
  /// Signed and rising, for groups of rows with similar scores, so that an interval is lopsided
  /// where errors are and holds in each group.
  std::vector<std::vector<float>> groups;
  std::vector<double> middles;  ///< The median score of each group.
  /// In place of groups, where rows are too few to show two tails: their sizes, rising.
  std::vector<double> sizes;

  /// Infinite if there were too few rows to vouch for that coverage.
  [[nodiscard]] Reach at(double score, double coverage) const;
  void persist(Archive& archive);
};

/// How far a row is from those that the model learned, where no held-out error can vouch for it.
struct Novelty {
  std::vector<size_t> inputs;  ///< The features that matter.
  std::vector<float> weights;  ///< Their weights in a distance; the greatest is 1.
  Grid<float> centres;         ///< Of clusters of the training rows, weighted.
  float radius = 0;            ///< Nearly all training rows are this near to a centre.

  [[nodiscard]] double distance_to_centre(std::span<const float> x) const;
  /// In standard deviations of the most relevant input; 0 among the training rows.
  [[nodiscard]] double operator()(const Features& features, Row row,
                                  std::span<const float> x) const;
  void persist(Archive& archive);
};

struct Intervals {
  Spread spread;
  Quantiles quantiles;
  Novelty novelty;
  /// For a time series: what looking `tuning::kBacktestShare` of its span ahead adds to a 90%
  /// interval, in units of the score.
  double drift = 0;

  [[nodiscard]] bool is_sound(size_t features) const;
  void persist(Archive& archive) { archive(spread, quantiles, novelty, drift); }
};

}  // namespace granulearn::iim
