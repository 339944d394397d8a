// The evidence with each cell reduced to one of 64 bins, so that a condition is a bit mask.
#pragma once

#include <cstdint>
#include <vector>

#include "explain/rules/evidence.hpp"
#include "explain/rules/rule.hpp"

namespace granulearn::rules {

inline constexpr size_t kBins = 64;
inline constexpr size_t kMissingBin = kBins - 1;

using Mask = std::uint64_t;

[[nodiscard]] constexpr Mask bit(size_t bin) { return Mask{1} << bin; }

struct BinnedInput {
  size_t input = 0;
  bool is_category = false;
  /// The greatest value of each bin, or its code. One more bin holds all other values.
  std::vector<double> values;
};

/// A condition on bins.
struct Test {
  size_t column = 0;  ///< A place in `Bins::columns`.
  Mask passes = 0;
  float price = 0;
};

struct Bins {
  explicit Bins(const Evidence& evidence);

  [[nodiscard]] bool passes(const Test& test, size_t point) const {
    return (test.passes & bit(cells(point, test.column))) != 0;
  }
  /// The condition that holds for the same points.
  [[nodiscard]] Condition condition(const Test& test) const;

  std::vector<BinnedInput> columns;
  Grid<std::uint8_t> cells;
};

}  // namespace granulearn::rules
