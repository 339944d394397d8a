#include "iim/bins.hpp"

#include <array>

#include "iim/lanes.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {

void Bins::fill(const Grid<float>& x, size_t feature, bool is_flag) {
  const std::span<std::uint8_t> ranks = ranks_.row(feature);
  if (is_flag) {
    for (size_t i = 0; i < ranks.size(); ++i) ranks[i] = x(i, feature) > 0 ? UINT8_MAX : 0;
    return;
  }
  constexpr size_t kCuts = size_t{1} << Axis::kMostBits;
  std::vector<double> sample(std::min(rows(), 2 * kCuts));
  for (size_t i = 0; i < sample.size(); ++i) sample[i] = x(i, feature);
  sample = sorted(std::move(sample));
  std::array<float, kCuts> cuts{};
  for (size_t k = 0; k < kCuts; ++k)
    cuts[k] = static_cast<float>(sample[k * sample.size() / kCuts]);
  // Values above the least one start at the top of their run of equal cuts, so that a column that
  // is mostly 0 still takes two coarse bins.
  for (size_t i = 0; i < ranks.size(); ++i) {
    const float value = x(i, feature);
    size_t rank = 0;
    for (size_t half = kCuts / 2; half > 0; half /= 2)
      rank += half * static_cast<size_t>(value >= cuts[rank + half]);
    ranks[i] = value > cuts[0] ? static_cast<std::uint8_t>(rank) : 0;
  }
}

Pattern Bins::pattern(std::span<const Axis> axes, std::span<const float> errors, size_t skip_from,
                      size_t skip_to) const {
  const size_t count = std::min(rows(), errors.size());
  std::vector<std::uint16_t> keys(count);
  size_t size = 1;
  for (const Axis axis : axes) {
    const std::uint8_t* __restrict const ranks = ranks_.row(axis.feature).data();
    std::uint16_t* __restrict const key = keys.data();
    const unsigned up = axis.bits & 15U;
    const unsigned down = (Axis::kMostBits - axis.bits) & 15U;
    for (size_t i = 0; i < count; ++i)
      key[i] = static_cast<std::uint16_t>(key[i] << up) | (ranks[i] >> down);
    size <<= axis.bits;
  }
  // The rows, the sum and the sum of squares of each cell, side by side.
  std::vector<float> cells(size * kLanes);
  for (const auto& [from, to] :
       {std::pair{size_t{0}, std::min(skip_from, count)}, std::pair{skip_to, count}}) {
    for (size_t i = from; i < to; ++i) {
      float* const cell = &cells[keys[i] * kLanes];
      store(cell, load(cell) + Lanes{1, errors[i], errors[i] * errors[i], 0});
    }
  }
  Lanes all{};
  float explained = 0;
  float by_chance = 0;
  Pattern pattern;
  for (size_t k = 0; k < cells.size(); k += kLanes) {
    if (cells[k] == 0) continue;
    ++pattern.cells;
    all += load(&cells[k]);
    explained += cells[k + 1] * cells[k + 1] / cells[k];
    by_chance += cells[k + 2] / cells[k];
  }
  if (pattern.cells < 2) return pattern;
  const double real = explained - (all[1] * all[1] / all[0]) - by_chance;
  // The means are noisy, so only the share `real / explained` of the pattern could be learned.
  if (real > 0) pattern.gain = real * real / explained / all[2];
  return pattern;
}

}  // namespace granulearn::iim
