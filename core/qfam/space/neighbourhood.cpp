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
      forces_(labels_.size()),
      pulling_(rows) {}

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
  const float* const forces = forces_.data();
  std::uint32_t* const first = pulling_.data();
  std::uint32_t* last = first;
  for (std::uint32_t i = 0, rows = points_.rows(); i < rows; ++i) {
    *last = i;
    last += std::abs(forces[i]) < kFaintForce ? 0 : 1;
  }
  const size_t width = points_.columns();
  const auto sign = std::bit_cast<Ints>(hoisted(-0.0F));
  for (size_t a = 0; a < width; a += kFloats) {
    const Floats at = load(&anchor_[a]);
    const Floats home = load(&points_(anchor, a));
    const float* const points = points_.data() + a;
    float* const theirs = gradients.data() + a;
    Floats own{};
    for (const std::uint32_t* i = first; i != last; ++i) {
      // The force, with the sign of the gap; or 0 where there is none.
      const Floats point = load(points + (*i * width));
      const Ints signed_force =
          std::bit_cast<Ints>(splat(forces[*i])) ^ (std::bit_cast<Ints>(at - point) & sign);
      const auto part = std::bit_cast<Floats>(signed_force & (point != home));
      own += part;
      store(theirs + (*i * width), load(theirs + (*i * width)) - part);
    }
    store(&anchor_gradients[a], own);
    store(&gradients(anchor, a), load(&gradients(anchor, a)) + own);
  }
  return chance;
}

}  // namespace granulearn::qfam
