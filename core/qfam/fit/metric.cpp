#include "qfam/fit/metric.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

/// Weights as whole lengths, without the lightest axes, which would only cost time.
std::vector<Gain> gains_from(std::span<const double> weights, std::span<const double> spreads,
                             double length) {
  // How much an axis parts rows. One on which nearly all rows agree is still kept if it is heavy,
  // and no axis counts for so much that the others are dropped beside it.
  std::vector<double> effects(weights.size());
  for (size_t axis = 0; axis < weights.size(); ++axis) {
    effects[axis] = std::min(weights[axis] * (spreads[axis] + 0.03), 3.0);
  }
  std::vector<size_t> kept = descending_order_of(effects);
  double spare = tuning::kDroppedEffect * sum(effects);
  for (; effects[kept.back()] < spare; kept.pop_back()) spare -= effects[kept.back()];
  double whole = 0;
  for (const size_t axis : kept) whole += weights[axis];
  // Rounding the running sum keeps the total at `length`.
  std::vector<Gain> gains;
  double due = 0.5;
  for (const size_t axis : kept) {
    due += whole > 0 ? weights[axis] / whole * length : length / static_cast<double>(kept.size());
    const auto own = static_cast<std::int32_t>(due);
    due -= own;
    if (own > 0) gains.push_back({axis, own});
  }
  return gains;
}

}  // namespace

Metric::Metric(const Layout& layout, const Grid<Place>& places, Random& random)
    : gains(gains_from(layout.weights, layout.spreads, length)) {
  const std::vector<size_t> rows = random.sample(places.rows(), 1500);
  Boxes points(gains.size(), false);
  Search search;
  for (const size_t row : rows) {
    find_point(gains, places.row(row), search);
    points.put(points.count(), search.point, search.point);
  }
  std::vector<double> distances;
  for (size_t k = 0; k < std::min<size_t>(rows.size(), 150); ++k) {
    find_point(gains, places.row(rows[k]), search);
    points.scan(search.point, search.point, search);
    std::array<std::uint16_t, 3> nearest = {kLongestNetwork, kLongestNetwork, kLongestNetwork};
    for (std::uint16_t distance : std::span(search.spans).first(rows.size())) {
      if (distance == 0 || distance >= nearest.back()) continue;
      for (std::uint16_t& kept : nearest) {
        if (distance < kept) std::swap(distance, kept);
      }
    }
    distances.push_back(nearest.back());
  }
  unit = std::clamp(median(std::move(distances)) / length, tuning::kLeastUnit, 1.0 / 3);
  const double needed = tuning::kResolution * std::sqrt(static_cast<double>(gains.size())) / unit;
  length = std::min(std::ceil(needed), length);
  gains = gains_from(layout.weights, layout.spreads, length);
}

std::vector<Gain> Metric::varied(const Layout& layout, Random& random) const {
  std::vector<double> weights = layout.weights;
  for (double& weight : weights) {
    const double draw = 1e-4 - logarithm(1 - random.uniform());
    weight *= exponential(tuning::kVariety * logarithm(draw));
  }
  return gains_from(weights, layout.spreads, length);
}

}  // namespace granulearn::qfam
