// A coarse copy of the training rows, for asking cheaply where errors have a pattern.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/grid.hpp"
#include "base/task.hpp"
#include "iim/inputs/feature.hpp"

namespace granulearn::iim {

/// A feature cut into at most 2^bits ranges that hold about equally many rows.
struct GridAxis {
  size_t feature = 0;
  unsigned bits = 0;
};

struct Pattern {
  double gain = 0;   ///< The share of the squared errors that the cells' means would remove.
  size_t cells = 0;  ///< Those that hold rows.
};

/// Of the first rows: 1, the error, its square and 0; all zeros for a row that is not to count.
class ErrorMoments {
 public:
  ErrorMoments(std::span<const float> errors, std::span<const size_t> counted, size_t rows);

  [[nodiscard]] size_t rows() const { return cells_.rows(); }
  [[nodiscard]] const float* data() const { return cells_.data(); }

 private:
  Grid<float> cells_;
};

class BinnedRows {
 public:
  static constexpr unsigned kMostAxisBits = 6;
  static constexpr unsigned kMostGridBits = 10;

  /// The first `rows` of `x`.
  static Task<BinnedRows> of(const Grid<float>& x, const Features& features, size_t rows);

  [[nodiscard]] size_t rows() const { return bins_.columns(); }
  /// By row.
  [[nodiscard]] const std::uint8_t* bins(size_t feature) const { return &bins_(feature, 0); }
  /// Bin b holds edges[b - 1] < x <= edges[b].
  [[nodiscard]] std::span<const double> edges(size_t feature) const { return edges_[feature]; }
  /// The bits that tell all of a feature's bins apart.
  [[nodiscard]] unsigned bits(size_t feature) const;

  /// How well a grid over `axes` explains the errors, beyond what it would explain of noise.
  [[nodiscard]] Pattern pattern(std::span<const GridAxis> axes, const ErrorMoments& errors) const;

 private:
  void fill(const Grid<float>& x, size_t feature, size_t most_bins);

  std::vector<std::vector<double>> edges_;
  Grid<std::uint8_t> bins_;  ///< A row for each feature.
};

}  // namespace granulearn::iim
