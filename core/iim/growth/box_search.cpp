#include "iim/growth/box_search.hpp"

#include <cassert>
#include <cstring>

#include "iim/growth/boxes.hpp"
#include "iim/tuning.hpp"
#include "numeric/lanes.hpp"

namespace granulearn::iim {
namespace {

using namespace lanes;
using namespace tuning;

enum Lane : std::uint8_t { kError, kSlope, kCount };

constexpr size_t kMostBins = size_t{1} << BinnedRows::kMostAxisBits;
/// Features are counted this many at a time: rows that share a bin wait on one another's sums, and
/// the other features fill that wait.
constexpr size_t kTogether = 4;
static_assert(kMostBoxSides <= Boxes::kMostSides && kMostBoxes <= Boxes::kMost);

}  // namespace

BoxSearch::BoxSearch(const BinnedRows& rows, const Objective& objective, std::vector<size_t> inputs)
    : rows_(rows),
      objective_(objective),
      inputs_(std::move(inputs)),
      training_(objective.training.begin(), objective.training.end()),
      gradients_(objective.scores.size(), kFloats),
      histograms_(inputs_.size() + kTogether, kMostBins * kFloats),
      inside_(training_) {
  assert(!inputs_.empty() && !training_.empty());
  refresh();
  for (const size_t row : training_) prior_ += gradients_(row, kSlope);
  prior_ *= static_cast<float>(kBoxPriorRows / static_cast<double>(training_.size()));
  prior_ += 1e-20F;
}

void BoxSearch::refresh() {
  const Link link = objective_.link;
  for (const size_t row : inside_) {
    const double mean = mean_at(link, objective_.scores[row]);
    store(&gradients_(row, 0), Floats{static_cast<float>(objective_.y[row] - mean),
                                      static_cast<float>(slope_at(link, mean)), 1, 0});
  }
}

void BoxSearch::keep_inside(const BinRange& side, RowList& list) const {
  const std::uint8_t* const bins = rows_.bins(side.feature);
  const unsigned first = side.first;
  const unsigned width = side.last - first;
  std::uint32_t* kept = list.data();
  for (const std::uint32_t row : list) {
    *kept = row;
    kept += bins[row] - first <= width ? 1 : 0;
  }
  list.resize(kept - list.data());
}

void BoxSearch::count(std::span<const std::uint32_t> sample) {
  const float* const gradients = gradients_.data();
  for (size_t k = 0; k < inputs_.size(); k += kTogether) {
    const std::uint8_t* bins[kTogether];
    float* sums[kTogether];
    for (size_t h = 0; h < kTogether; ++h) {
      const size_t feature = inputs_[std::min(k + h, inputs_.size() - 1)];
      bins[h] = rows_.bins(feature);
      sums[h] = &histograms_(k + h, 0);
      std::memset(sums[h], 0, (rows_.edges(feature).size() + 1) * sizeof(Floats));
    }
    for (const std::uint32_t row : sample) {
      const Floats gradient = load(gradients + (row * kFloats));
      for (size_t h = 0; h < kTogether; ++h) {
        float* const sum = sums[h] + (bins[h][row] * kFloats);
        store(sum, load(sum) + gradient);
      }
    }
  }
}

bool BoxSearch::best_side(BinRange& side) const {
  Floats all{};
  for (size_t b = 0; b <= rows_.edges(inputs_[0]).size(); ++b)
    all += load(&histograms_(0, b * kFloats));
  const auto fewest = static_cast<float>(kFewestBoxRows);
  float best = all[kError] * all[kError] / (all[kSlope] + prior_) * kLeastSideGain;
  bool found = false;
  for (size_t k = 0; k < inputs_.size(); ++k) {
    const size_t last = rows_.edges(inputs_[k]).size();
    const auto consider = [&](Floats sum, size_t from, size_t to) {
      const float squared = sum[kError] * sum[kError];
      if (squared <= best * (sum[kSlope] + prior_) || sum[kCount] < fewest) return;
      if (sum[kCount] == all[kCount] || sum[kSlope] <= 0) return;
      best = squared / (sum[kSlope] + prior_);
      side = {inputs_[k], static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
      found = true;
    };
    Floats below{};
    for (size_t b = 0; b < last; ++b) {
      const Floats bin = load(&histograms_(k, b * kFloats));
      below += bin;
      consider(below, 0, b);
      consider(all - below, b + 1, last);
      // Each of a few values may be a level of its own.
      if (last < kMostLevels) consider(bin, b, b);
    }
  }
  return found;
}

const std::vector<BinRange>& BoxSearch::peel(Random& random) {
  sides_.clear();
  inside_ = training_;
  // Filtering the rows and scoring them costs about as much as four cells a row.
  work_ += 4.0 * static_cast<double>(training_.size());
  // Inputs that cut the rows alike then take turns.
  random.shuffle(inputs_);
  while (sides_.size() < kMostBoxSides && inside_.size() > kFewestBoxRows) {
    // Rows are in random order, so a run of them is a fair sample.
    const size_t size = std::min(inside_.size(), kBoxSampleRows);
    count(std::span(inside_).subspan(random.below(inside_.size() - size + 1), size));
    work_ += static_cast<double>((size + (2 * kMostBins)) * inputs_.size());
    BinRange side;
    if (!best_side(side)) break;
    sides_.push_back(side);
    keep_inside(side, inside_);
  }
  Floats sum{};
  for (const size_t row : inside_) sum += load(&gradients_(row, 0));
  step_ = sum[kError] / (sum[kSlope] + prior_);
  return sides_;
}

}  // namespace granulearn::iim
