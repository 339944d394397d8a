// A coarse copy of a sample of rows, for asking cheaply where errors have a pattern.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/grid.hpp"

namespace granulearn::iim {

/// A feature cut into 2^bits ranges that hold equally many rows.
struct Axis {
  static constexpr unsigned kMostBits = 8;

  size_t feature = 0;
  unsigned bits = 0;
};

struct Pattern {
  double gain = 0;   ///< The share of the squared errors that the cells' means would remove.
  size_t cells = 0;  ///< Those that hold rows.
};

class Bins {
 public:
  static constexpr unsigned kMostBits = 10;  ///< Over all axes.

  Bins(size_t features, size_t rows) : ranks_(features, rows) {}

  [[nodiscard]] size_t rows() const { return ranks_.columns(); }

  /// Bins one feature of the first rows of `x`.
  void fill(const Grid<float>& x, size_t feature, bool is_flag);

  /// How well a grid over `axes` explains `errors`, beyond what it would explain of noise. There is
  /// one error for each of the first rows, and those in [`skip_from`, `skip_to`) do not count.
  [[nodiscard]] Pattern pattern(std::span<const Axis> axes, std::span<const float> errors,
                                size_t skip_from = 0, size_t skip_to = 0) const;

 private:
  Grid<std::uint8_t> ranks_;  ///< A row for each feature.
};

}  // namespace granulearn::iim
