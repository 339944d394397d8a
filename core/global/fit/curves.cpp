// Local scoring (Hastie and Tibshirani, 1986), with the derivatives renewed after every curve.
#include <cmath>

#include "global/fit/fold.hpp"
#include "global/tuning.hpp"
#include "numeric/exp_log.hpp"

namespace granulearn::global {

// Pearson's estimate, sum(g^2 / weight) / sum(h).
double Fold::dispersion() const {
  if (has_classes) return 1;
  double squares = 0;
  double curvature = 0;
  for (size_t i = 0; i < residuals.rows; ++i) {
    const float* both = residuals.derived.row(i);
    if (residuals.weights[i] > 0) squares += both[0] * both[0] / residuals.weights[i];
    curvature += both[1];
  }
  // Floats hold the scores to about 1e-7, so less than this is not noise but rounding.
  constexpr double kLeast = 1e-10;
  return curvature > 0 ? std::max(squares / curvature, kLeast) : 1;
}

// Among many columns, some fit by chance. So each curve is multiplied by the posterior probability
// that it has any effect (a spike-and-slab prior), and the mean of those is the next sweep's prior.
Task<double> Fold::sweep_curves(double rate) {
  const size_t count = binned.curves.size();
  const size_t width = residuals.width();
  const double noise = dispersion();
  const double prior =
      logarithm(weights.useful_share / (1 - weights.useful_share)) + kBenefitOfDoubt;
  // Newton's step is exact for least squares, and can overshoot wherever the mean is curved.
  const bool exact = residuals.link == Link::kIdentity;
  const auto bounded = [&](double step) {
    return static_cast<float>(exact ? step : std::clamp(step, -kLongestStep, kLongestStep));
  };
  double useful = 1;
  double gain = 0;
  double curvature = 0;
  size_t done = 0;
  for (const size_t c : random.permutation(count)) {
    const BinnedColumn& column = binned.columns[c];
    Table& curve = weights.curves[c];
    const Table sums = residuals.sums(column.bins.data(), curve.rows());
    Smoothed best = smooth(binned.curves[c], curve, column.positions, sums, residuals.outputs,
                           noise, weights.smoothings[c]);
    double probability = logistic(prior + weights.smoothings[c].evidence);
    useful += probability;
    if (probability < kLeastProbability) probability = 0;
    co_await Progress{share_of(++done, count)};
    if ((probability == 0 || best.curve.is_zero()) && curve.is_zero()) continue;

    Table& change = best.curve;
    curvature = 0;
    for (size_t k = 0; k < width; ++k) {
      const float level = bounded(rate * best.levels[k]);
      weights.intercept[k] += level;
      for (size_t b = 0; b < curve.rows(); ++b) {
        const double step = (probability * change.row(b)[k]) - curve.row(b)[k] + best.levels[k];
        change.row(b)[k] = bounded(rate * step);
        curve.row(b)[k] += change.row(b)[k] - level;
        const float h = sums.row(b)[width + k];
        gain += change.row(b)[k] * (sums.row(b)[k] - (h * change.row(b)[k] / 2));
        curvature += h;
      }
    }
    residuals.add(column.bins.data(), change);
  }
  weights.useful_share = useful / static_cast<double>(count + 2);
  co_return curvature > 0 ? gain / (curvature * noise) : 0;
}

}  // namespace granulearn::global
