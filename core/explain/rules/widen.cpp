#include "explain/rules/widen.hpp"

#include <algorithm>
#include <cmath>

namespace granulearn::rules {
namespace {

constexpr size_t kMostTests = 4;
constexpr int kMostSteps = 16;

// A test costs 1, and more for whatever makes it longer to read.
constexpr float kSecondBoundPrice = 0.75F;
constexpr float kLevelPrice = 0.25F;
constexpr float kOrMissingPrice = 0.25F;

constexpr Mask kAll = ~Mask{0};

/// The best test of those offered, with what it gains net of its price.
struct Choice {
  Mask passes = kAll;
  float price = 0;
  float net = -HUGE_VALF;

  void offer(Mask mask, float gain, float cost) {
    if (gain - cost > net) *this = {mask, cost, gain - cost};
  }
};

/// Bins 0 to `last`.
constexpr Mask up_to(size_t last) { return bit(last + 1) - 1; }

Choice best_range(std::span<const float> sums, float total) {
  Choice best;
  best.offer(up_to(sums.size() - 1), total, 1);
  float below = 0;
  float least = HUGE_VALF;  // The least sum of the bins up to an earlier one, which is `start`.
  size_t start = 0;
  for (size_t bin = 0; bin + 1 < sums.size(); ++bin) {
    below += sums[bin];
    best.offer(up_to(bin), below, 1);
    best.offer(up_to(sums.size() - 1) & ~up_to(bin), total - below, 1);
    best.offer(up_to(bin) & ~up_to(start), below - least, 1 + kSecondBoundPrice);
    if (below < least) {
      least = below;
      start = bin;
    }
  }
  return best;
}

/// Either names the levels that gain, or names those that lose and lets all others pass.
Choice best_levels(std::span<const float> sums, float total) {
  Choice best;
  for (const bool only : {true, false}) {
    Mask mask = only ? 0 : up_to(sums.size() - 1);
    float gain = only ? 0 : total;
    // "Is" reads better than "is not".
    float price = only ? 1 : 1 + (kLevelPrice / 2);
    for (size_t bin = 0; bin + 1 < sums.size(); ++bin) {
      const float change = only ? sums[bin] : -sums[bin];
      if (change <= kLevelPrice) continue;
      mask ^= bit(bin);
      gain += change;
      price += kLevelPrice;
    }
    best.offer(mask, gain, price);
  }
  return best;
}

float sum_of(std::span<const float> sums, Mask mask) {
  float sum = 0;
  for (size_t bin = 0; bin < sums.size(); ++bin) sum += (mask & bit(bin)) != 0 ? sums[bin] : 0;
  return sum;
}

}  // namespace

void Widener::add_up(std::span<const Test> tests, std::span<const Stake> stakes, float caution) {
  const size_t width = sums_.rows();
  float* const sums = sums_.data();
  std::fill_n(sums, width * kBins, 0.0F);
  size_t inside = 0;
  for (const Stake& stake : stakes) {
    const std::uint8_t* const row = bins_->cells.row(stake.point).data();
    size_t failed = 0;
    size_t column = 0;
    for (const Test& test : tests) {
      const size_t fails = (~test.passes >> row[test.column]) & 1U;
      failed += fails;
      column += fails * test.column;
    }
    if (failed > 1) continue;
    const float gain = std::max(stake.gain, stake.gain * caution);
    if (failed == 1) {
      sums[(column * kBins) + row[column]] += gain;
    } else {
      for (size_t c = 0; c < width; ++c) sums[(c * kBins) + row[c]] += gain;
      ++inside;
    }
  }
  work_ +=
      static_cast<double>((stakes.size() * (4 + tests.size())) + ((inside + (4 * kBins)) * width));
}

bool Widener::step(std::vector<Test>& tests) const {
  // Less than this may be rounding error.
  float greatest = 0.02F;
  Test change;
  for (size_t c = 0; c < sums_.rows(); ++c) {
    const auto now = std::ranges::find(tests, c, &Test::column);
    if (now == tests.end() && tests.size() == kMostTests) continue;
    const BinnedInput& column = bins_->columns[c];
    const std::span<const float> sums = sums_.row(c).first(column.values.size() + 1);
    const float present = sum_of(sums, kAll);
    const float missing = sums_(c, kMissingBin);

    Choice best = column.is_category ? best_levels(sums, present) : best_range(sums, present);
    best.offer(best.passes | bit(kMissingBin), best.net + best.price + missing,
               best.price + kOrMissingPrice);
    best.offer(bit(kMissingBin), missing, 1);
    best.offer(kAll, present + missing, 0);

    const float rise =
        best.net -
        (now == tests.end() ? present + missing : sum_of(sums_.row(c), now->passes) - now->price);
    if (rise <= greatest) continue;
    greatest = rise;
    change = {c, best.passes, best.price};
  }
  if (change.passes == 0) return false;
  const auto now = std::ranges::find(tests, change.column, &Test::column);
  if (now == tests.end()) {
    tests.push_back(change);
  } else if (change.passes == kAll) {
    tests.erase(now);
  } else {
    *now = change;
  }
  return true;
}

void Widener::improve(std::vector<Test>& tests, std::span<const Stake> stakes, float caution) {
  for (int i = 0; i < kMostSteps; ++i) {
    add_up(tests, stakes, caution);
    if (!step(tests) && caution == 1) return;
    caution = std::min(2 * caution, 1.0F);
  }
}

}  // namespace granulearn::rules
