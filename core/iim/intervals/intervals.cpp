#include "iim/intervals/intervals.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/exp_log.hpp"

namespace granulearn::iim {
namespace {

/// Conformal prediction takes the ceil(coverage * (n + 1))-th of n errors.
size_t rank_for(double coverage, size_t count) {
  return static_cast<size_t>(
      std::max(std::ceil((coverage * static_cast<double>(count + 1)) - 1e-9), 1.0));
}

/// The value at a position from 0 to size - 1, between its neighbours.
double at_position(std::span<const float> rising, double position) {
  const auto left = static_cast<size_t>(position);
  const size_t right = std::min(left + 1, rising.size() - 1);
  return rising[left] + ((position - static_cast<double>(left)) * (rising[right] - rising[left]));
}

}  // namespace

double Spread::operator()(double score, std::span<const float> x) const {
  if (by_score.xs.empty()) return 1;
  return exponential(std::clamp(by_score(score) + by_features(x), -40.0, 40.0));
}

Reach Quantiles::at(double score, double coverage) const {
  size_t count = sizes.size();
  double largest = 0;
  for (const std::vector<float>& group : groups) {
    count += group.size();
    largest = std::max<double>({largest, -group.front(), group.back()});
  }
  const size_t rank = rank_for(coverage, count);
  if (rank > count) return {HUGE_VAL, HUGE_VAL};
  if (groups.empty()) return {sizes[rank - 1], sizes[rank - 1]};

  // Each tail gets half of the misses. The k-th least of n errors has k / (n + 1) of new ones below
  // it, and a group with too few rows for its tails falls back on the largest error of all.
  const auto of_group = [&](size_t k) -> Reach {
    const auto size = static_cast<double>(groups[k].size());
    const double position = ((1 - coverage) / 2 * (size + 1)) - 1;
    if (position < 0) return {largest, largest};
    return {-at_position(groups[k], position), at_position(groups[k], size - 1 - position)};
  };
  const size_t next = bin_of(middles, score);
  if (next == 0 || next == groups.size()) return of_group(next == 0 ? 0 : next - 1);
  const double share = (score - middles[next - 1]) / (middles[next] - middles[next - 1]);
  const Reach left = of_group(next - 1);
  const Reach right = of_group(next);
  return {left.below + (share * (right.below - left.below)),
          left.above + (share * (right.above - left.above))};
}

void Quantiles::persist(Archive& archive) {
  archive(groups, middles, sizes);
  if (!archive.reading()) return;
  archive.require(middles.size() == groups.size() && (groups.empty() || sizes.empty()));
  for (size_t k = 0; k < groups.size(); ++k) {
    archive.require(!groups[k].empty() && std::abs(middles[k]) <= 1e30 &&
                    (k == 0 || middles[k] > middles[k - 1]));
    for (const float error : groups[k]) archive.require(std::abs(error) <= 1e30F);
  }
  for (const double size : sizes) archive.require(size >= 0);
}

double Novelty::distance_to_centre(std::span<const float> x) const {
  float least = centres.rows() > 0 ? HUGE_VALF : 0;
  for (size_t k = 0; k < centres.rows(); ++k) {
    float squares = 0;
    for (size_t j = 0; j < inputs.size(); ++j) {
      const float gap = (weights[j] * x[inputs[j]]) - centres(k, j);
      squares += gap * gap;
    }
    least = std::min(least, squares);
  }
  return std::sqrt(least);
}

double Novelty::operator()(const Features& features, Row row, std::span<const float> x) const {
  // `x` is held near the training range, so the way beyond that is measured on the cell itself.
  double beyond = 0;
  for (size_t j = 0; j < inputs.size(); ++j) {
    const Feature& feature = features[inputs[j]];
    beyond += weights[j] * feature.excess(row[feature.column]);
  }
  return std::max(beyond, distance_to_centre(x) - radius);
}

void Novelty::persist(Archive& archive) {
  archive(inputs, weights, centres, radius);
  if (!archive.reading()) return;
  archive.require(weights.size() == inputs.size() && radius >= 0 &&
                  (centres.rows() == 0 || (centres.columns() == inputs.size() && !inputs.empty())));
  for (const float weight : weights) archive.require(weight > 0 && weight <= 1);
  for (size_t k = 0; k < centres.rows(); ++k) {
    for (const float cell : centres.row(k)) archive.require(std::abs(cell) <= 1e7F);
  }
}

bool Intervals::is_sound(size_t features) const {
  return spread.by_features.is_sound(features) && drift >= 0 && drift <= 1e12 &&
         std::ranges::all_of(novelty.inputs, [&](size_t input) { return input < features; });
}

}  // namespace granulearn::iim
