#include "iim/growth/binned_rows.hpp"

#include <bit>
#include <cassert>

#include "iim/tuning.hpp"
#include "numeric/bins.hpp"
#include "numeric/lanes.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {

using namespace lanes;

ErrorMoments::ErrorMoments(std::span<const float> errors, std::span<const size_t> counted,
                           size_t rows)
    : cells_(std::min(rows, errors.size()), kFloats) {
  for (const size_t row : counted) {
    if (row < cells_.rows())
      store(&cells_(row, 0), Floats{1, errors[row], errors[row] * errors[row], 0});
  }
}

void BinnedRows::fill(const Grid<float>& x, size_t feature, size_t most_bins) {
  std::vector<double> sample(std::min(rows(), tuning::kProfileRows));
  for (size_t i = 0; i < sample.size(); ++i) sample[i] = x(i, feature);
  sample = sorted(std::move(sample));
  // A rare flag or value may be in none of the sample's rows.
  if (sample.front() == sample.back()) {
    for (size_t i = 0; i < rows(); ++i) {
      if (x(i, feature) != sample[0]) sample.push_back(x(i, feature));
    }
    sample = sorted(std::move(sample));
  }
  std::vector<double>& edges = edges_[feature];
  for (const size_t start : bin_starts(sample, most_bins)) {
    const auto middle = static_cast<float>((sample[start - 1] + sample[start]) / 2);
    edges.push_back(middle < sample[start] ? middle : sample[start - 1]);
  }
  std::uint8_t* const bins = &bins_(feature, 0);
  for (size_t i = 0; i < rows(); ++i)
    bins[i] = static_cast<std::uint8_t>(bin_of(edges, x(i, feature)));
}

Task<BinnedRows> BinnedRows::of(const Grid<float>& x, const Features& features, size_t rows) {
  BinnedRows out;
  out.edges_.resize(features.size());
  out.bins_ = Grid<std::uint8_t>(features.size(), rows);
  for (size_t j = 0; j < features.size(); ++j) {
    // A finer cut of a score would tell the folds of one category apart.
    const bool score = features[j].kind == Feature::Kind::kScore;
    out.fill(x, j, score ? tuning::kMostScoreBins : size_t{1} << kMostAxisBits);
    co_await Progress{share_of(j, features.size())};
  }
  co_return out;
}

unsigned BinnedRows::bits(size_t feature) const {
  return static_cast<unsigned>(std::bit_width(edges_[feature].size()));
}

Pattern BinnedRows::pattern(std::span<const GridAxis> axes, const ErrorMoments& errors) const {
  const size_t count = errors.rows();
  assert(count <= rows());
  std::vector<std::uint16_t> keys(count);
  size_t size = 1;
  for (const GridAxis axis : axes) {
    const std::uint8_t* __restrict const bin = bins(axis.feature);
    std::uint16_t* __restrict const key = keys.data();
    const unsigned up = std::min(axis.bits, bits(axis.feature)) & 15U;
    const unsigned down = (bits(axis.feature) - up) & 15U;
    for (size_t i = 0; i < count; ++i)
      key[i] = static_cast<std::uint16_t>(key[i] << up) | (bin[i] >> down);
    size <<= up;
  }
  std::vector<float> cells(size * kFloats);
  for (size_t i = 0; i < count; ++i) {
    float* const cell = &cells[keys[i] * kFloats];
    store(cell, load(cell) + load(errors.data() + (i * kFloats)));
  }

  // The means explain sum(S^2 / n) of the squares, and would explain sum(Q / n) of pure noise.
  Floats all{};
  float explained = 0;
  float by_chance = 0;
  Pattern pattern;
  for (size_t k = 0; k < cells.size(); k += kFloats) {
    if (cells[k] == 0) continue;
    ++pattern.cells;
    all += load(&cells[k]);
    explained += cells[k + 1] * cells[k + 1] / cells[k];
    by_chance += cells[k + 2] / cells[k];
  }
  if (pattern.cells < 2) return pattern;
  const double real = explained - (all[1] * all[1] / all[0]) - by_chance;
  // The means are noisy, so only the share `real / explained` of the pattern could be learned.
  if (real > 0 && all[2] > 0) pattern.gain = real * real / explained / all[2];
  return pattern;
}

}  // namespace granulearn::iim
