#include "global/inner_loops.hpp"

#include <array>

#include "numeric/bins.hpp"

namespace granulearn::global {

using lanes::Floats;
using lanes::kFloats;
using lanes::load;
using lanes::store;

namespace {

[[gnu::always_inline]] inline void add_row(const Table& table, size_t i, float* sums) {
  const float* weights = table.row(i);
  const size_t width = table.width();
  if (width == 1) {
    *sums += *weights;
    return;
  }
#pragma GCC unroll 1
  for (size_t k = 0; k < width; k += kFloats) store(sums + k, load(sums + k) + load(weights + k));
}

}  // namespace

std::uint32_t Curve::bin(double cell) const {
  if (std::isnan(cell)) return kMissingBin;
  if (ordered) return 1 + bin_of(edges, cycle ? phase_of(*cycle, cell) : cell);
  const bool known = cell >= 0 && cell + 2 < static_cast<double>(bins());
  return known ? static_cast<std::uint32_t>(cell) + 2 : kUnseenBin;
}

void add_curves_and_pairs(std::span<const Curve> curves, std::span<const Pair> pairs, Row row,
                          std::uint32_t* bins, float* sums) {
  for (size_t c = 0; c < curves.size(); ++c) {
    bins[c] = curves[c].bin(curves[c].cell(row));
    add_row(curves[c].weights, bins[c], sums);
  }
  for (const Pair& pair : pairs) {
    const Curve& second = curves[pair.second];
    const size_t a = curves[pair.first].bands[bins[pair.first]];
    add_row(pair.weights, (a * second.band_count()) + second.bands[bins[pair.second]], sums);
  }
}

void count_into_bins(Curve& curve, const Grid<double>& cells, size_t start,
                     std::span<std::uint32_t> bins) {
  for (std::uint32_t& bin : bins) ++curve.counts[bin = curve.bin(cells(start++, curve.column))];
}

void add_rows(const Table& table, std::span<const std::uint32_t> chosen, float factor,
              float* sums) {
  const size_t width = table.width();
  const float* weights = table.row(0);
  if (width == 1) {
    float sum = 0;
    for (const std::uint32_t i : chosen) sum += weights[i];
    *sums += factor * sum;
    return;
  }
  size_t k = 0;
  // Each sum waits on itself, so several go side by side.
  const auto add_vectors = [&]<size_t kVectors> {
    for (; k + (kVectors * kFloats) <= width; k += kVectors * kFloats) {
      std::array<Floats, kVectors> own{};
#pragma GCC unroll 1
      for (const std::uint32_t i : chosen) {
        const float* from = weights + (i * width) + k;
        for (size_t v = 0; v < kVectors; ++v) own[v] += load(from + (v * kFloats));
      }
      for (size_t v = 0; v < kVectors; ++v) {
        float* to = sums + k + (v * kFloats);
        store(to, load(to) + (factor * own[v]));
      }
    }
  };
  add_vectors.operator()<4>();
  add_vectors.operator()<1>();
}

void spread_over_rows(Table& table, std::span<const std::uint32_t> chosen, const float* sizes,
                      float factor, const float* change) {
  const size_t width = table.width();
  float* weights = table.row(0);
  if (width == 1) {
    const float step = factor * *change;
    for (const std::uint32_t i : chosen) weights[i] += sizes[i] * step;
    return;
  }
  for (size_t k = 0; k < width; k += kFloats) {
    const Floats step = factor * load(change + k);
    // With many classes, a row moves few of them.
    if (lanes::greatest_lane(lanes::magnitude(step))[0] == 0) continue;
    for (const std::uint32_t i : chosen) {
      float* at = weights + (i * width) + k;
      store(at, load(at) + (sizes[i] * step));
    }
  }
}

}  // namespace granulearn::global
