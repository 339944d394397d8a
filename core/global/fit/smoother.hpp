// Fits one curve to its bins' derivatives, and lets the rows say how smooth it is.
//
// The prior is f(x) = level + slope x + walk(x) + nugget: a flat level, a normal slope, a Brownian
// walk along the bins' positions, and a normal effect of each bin's own. Categories have only the
// level and the nugget. The three variances maximise the marginal likelihood (empirical Bayes),
// which for this chain takes one pass over the bins.
//
// H. Rue and L. Held (2005), "Gaussian Markov Random Fields", chapter 3.
// S. N. Wood (2017), "Generalized Additive Models: An Introduction with R", section 6.2.
#pragma once

#include <span>
#include <vector>

#include "global/curve.hpp"

namespace granulearn::global {

/// What a curve keeps between its sweeps. All outputs share it.
struct Smoothing {
  double walk = 0;    ///< The variance of the walk over the whole curve.
  double nugget = 0;  ///< The variance of a bin's own effect.
  /// The log of how much likelier the rows are with the curve than without it.
  double evidence = 0;
};

struct Smoothed {
  Table curve;                ///< The posterior mean, less its level.
  std::vector<float> levels;  ///< By output.
};

/// `sums` are the derivatives by bin at the curve's present `weights`. `dispersion` is the variance
/// of a gradient whose curvature is 1.
[[nodiscard]] Smoothed smooth(const Curve& curve, const Table& weights,
                              std::span<const double> positions, const Table& sums, size_t outputs,
                              double dispersion, Smoothing& smoothing);

}  // namespace granulearn::global
