// Fits the conditions of one rule, by coordinate ascent on histograms of the points' gains.
#pragma once

#include <cstdint>
#include <vector>

#include "explain/rules/bins.hpp"

namespace granulearn::rules {

/// What a rule would gain by taking a point from the rule that has it now.
struct Stake {
  std::uint32_t point = 0;
  float gain = 0;
};

class Widener {
 public:
  explicit Widener(const Bins& bins) : bins_(&bins), sums_(bins.columns.size(), kBins) {}

  /// Moves, drops or adds one test at a time, for as long as that raises the gain of the points
  /// that pass, less the tests' prices. Losses count for `caution` of themselves at first, and
  /// double with each step: a first test that had to pay for all of them would be far too narrow.
  void improve(std::vector<Test>& tests, std::span<const Stake> stakes, float caution);

  /// About how many cells it has read so far.
  [[nodiscard]] double work() const { return work_; }

 private:
  void add_up(std::span<const Test> tests, std::span<const Stake> stakes, float caution);
  bool step(std::vector<Test>& tests) const;

  const Bins* bins_;
  Grid<float> sums_;  ///< By column and bin: the gain of the points that pass all other tests.
  double work_ = 0;
};

}  // namespace granulearn::rules
