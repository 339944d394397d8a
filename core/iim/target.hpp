// The target's nature, and the way from the sum of a model's parts, its score, to a prediction.
//
// J. A. Nelder and R. W. M. Wedderburn (1972), "Generalized linear models", Journal of the Royal
// Statistical Society A 135(3).
#pragma once

#include <algorithm>
#include <cmath>

#include "base/archive.hpp"
#include "global/problem.hpp"
#include "numeric/exp_log.hpp"

namespace granulearn::iim {

using global::Link;

/// The inverse link: s, e^s or 1 / (1 + e^-s).
[[nodiscard, gnu::always_inline]] inline double mean_at(Link link, double score) {
  constexpr double kLargestScore = 30;
  if (link == Link::kIdentity) return score;
  const double rise = exponential(std::min(std::max(score, -kLargestScore), kLargestScore));
  return link == Link::kLog ? rise : rise / (1 + rise);
}

/// The slope of `mean_at`, where the mean is `mean`. For these canonical links it is also the
/// second derivative of the loss, whose first is the mean minus the target.
[[nodiscard, gnu::always_inline]] inline double slope_at(Link link, double mean) {
  if (link == Link::kIdentity) return 1;
  return link == Link::kLog ? mean : mean * (1 - mean);
}

/// A prediction is `centre + scale * mean_at(link, score)`, held from `low` to `high` and then from
/// `floor` to `ceiling`. The learner works in standard units, (y - centre) / scale.
struct Target {
  Link link = Link::kIdentity;
  double centre = 0;
  double scale = 1;
  double low = 0;  ///< Inputs that are each in range can still combine as no training row did.
  double high = 0;
  double floor = -HUGE_VAL;  ///< No true value is below this, so no interval goes there.
  double ceiling = HUGE_VAL;
  bool whole = false;    ///< Every value is a count.
  double deviation = 0;  ///< The standard deviation of the training rows, in the user's units.

  [[nodiscard]] double standard(double y) const { return (y - centre) / scale; }
  [[nodiscard]] double held(double standard) const {
    return std::min(std::max(centre + (scale * standard), low), high);
  }
  [[nodiscard]] double bounded(double y) const { return std::min(std::max(y, floor), ceiling); }
  [[nodiscard]] double value_of(double standard) const { return bounded(held(standard)); }
  /// What a score of 1 is worth to users: under a link, scores have no units.
  [[nodiscard]] double score_unit() const { return link == Link::kIdentity ? scale : 1; }
  /// How fast the prediction rises with the score, at a score of 0.
  [[nodiscard]] double typical_slope() const { return scale * slope_at(link, mean_at(link, 0)); }

  void persist(Archive& archive) {
    archive(link, centre, scale, low, high, floor, ceiling, whole, deviation);
    archive.require(link <= Link::kLogit && scale > 0 && low <= high && floor <= high &&
                    low <= ceiling && floor <= ceiling && deviation >= 0 &&
                    std::isfinite(centre + scale + (high - low) + deviation));
  }
};

}  // namespace granulearn::iim
