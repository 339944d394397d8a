#include "qfam/space/neighbourhood.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/exp_log.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

using namespace lanes;

/// A neighbour that pulls less than this is skipped, as most are.
constexpr float kFaintForce = 2e-4F;

/// From a neighbour to an anchor that has moved from `home`; rows of its category move with it.
Floats gap(Floats anchor, Floats home, Floats neighbour) {
  return neighbour == home ? Floats{} : anchor - neighbour;
}

}  // namespace

Neighbourhood::Neighbourhood(size_t rows, size_t axes)
    : gradients(rows, padded(axes)),
      anchor_gradients(padded(axes)),
      points_(rows, padded(axes)),
      blocks_((rows + kAbreast - 1) / kAbreast, axes * kAbreast),
      labels_(blocks_.rows() * kAbreast, -1),
      anchor_(padded(axes)),
      forces_(labels_.size()) {}

void Neighbourhood::measure_from(size_t anchor, std::span<const float> offsets) {
  for (size_t a = 0; a < offsets.size(); ++a) anchor_[a] = points_(anchor, a) + offsets[a];
  const float* others = blocks_.data();
  for (size_t i = 0; i < forces_.size(); i += kAbreast) {
    std::array<Floats, kAbreast / 4> sums{};
    for (size_t a = 0; a < offsets.size(); ++a, others += kAbreast) {
      const Floats own = splat(anchor_[a]);
      if (offsets[a] == 0) {
        for (size_t v = 0; v < sums.size(); ++v) sums[v] += magnitude(own - load(others + (4 * v)));
        continue;
      }
      const Floats home = splat(points_(anchor, a));
      for (size_t v = 0; v < sums.size(); ++v) {
        sums[v] += magnitude(gap(own, home, load(others + (4 * v))));
      }
    }
    store(&forces_[i], sums);
  }
}

float Neighbourhood::find_forces(size_t anchor) {
  const int label = labels_[anchor];
  float* const forces = forces_.data();
  const size_t count = forces_.size();
  constexpr float kFar = 1e9F;
  forces[anchor] = kFar;
  std::fill(forces + points_.rows(), forces + count, kFar);
  Floats nearest = load(forces);
  for (size_t i = 4; i < count; i += 4) nearest = least(nearest, load(forces + i));
  nearest = -greatest_lane(-nearest);
  const Exponential exp;
  Floats all{};
  Floats alike{};
  for (size_t i = 0; i < count; i += 4) {
    const Floats weight = exp(nearest - load(forces + i));
    store(forces + i, weight);
    all += weight;
    alike += load<Ints>(&labels_[i]) == label ? weight : Floats{};
  }
  // d loss / d d_ij = p_ij ([j is alike] - p) / (p + floor)
  const Floats chance = lane_sum(alike) / lane_sum(all);
  const Floats factor = 1 / (lane_sum(all) * (chance + tuning::kChanceFloor));
  for (size_t i = 0; i < count; i += 4) {
    const Floats wanted = load<Ints>(&labels_[i]) == label ? Floats{} + 1 : Floats{};
    store(forces + i, load(forces + i) * (wanted - chance) * factor);
  }
  return chance[0];
}

float Neighbourhood::ask(size_t anchor, std::span<const float> offsets) {
  measure_from(anchor, offsets);
  const float chance = find_forces(anchor);
  std::ranges::fill(anchor_gradients, 0);
  float* const own = anchor_gradients.data();
  const float* const at = anchor_.data();
  const float* const home = points_.row(anchor).data();
  const size_t width = points_.columns();
  for (size_t i = 0; i < points_.rows(); ++i) {
    if (std::abs(forces_[i]) < kFaintForce) continue;
    const Floats force = splat(forces_[i]);
    const float* const point = points_.row(i).data();
    float* const theirs = gradients.row(i).data();
    for (size_t a = 0; a < width; a += 4) {
      const Floats way = gap(load(at + a), load(home + a), load(point + a));
      const Floats part = (way > 0 ? force : Floats{}) - (way < 0 ? force : Floats{});
      store(own + a, load(own + a) + part);
      store(theirs + a, load(theirs + a) - part);
    }
  }
  for (size_t a = 0; a < width; ++a) gradients(anchor, a) += own[a];
  return chance;
}

}  // namespace granulearn::qfam
