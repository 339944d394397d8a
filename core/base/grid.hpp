#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/archive.hpp"

namespace granulearn {

/// A row-major table of one type. Code that does algebra maps it with Eigen; the rest is spared
/// Eigen's headers.
template <class T>
class Grid {
 public:
  Grid() = default;
  Grid(size_t rows, size_t columns, T fill = {})
      : rows_(rows), columns_(columns), cells_(checked_size(rows, columns), fill) {}

  [[nodiscard]] size_t rows() const { return rows_; }
  [[nodiscard]] size_t columns() const { return columns_; }
  [[nodiscard]] T* data() { return cells_.data(); }
  [[nodiscard]] const T* data() const { return cells_.data(); }
  [[nodiscard]] std::span<T> row(size_t i) { return {data() + (i * columns_), columns_}; }
  [[nodiscard]] std::span<const T> row(size_t i) const {
    return {data() + (i * columns_), columns_};
  }
  T& operator()(size_t i, size_t j) { return cells_[(i * columns_) + j]; }
  const T& operator()(size_t i, size_t j) const { return cells_[(i * columns_) + j]; }

  /// The chosen rows, in the order given.
  [[nodiscard]] Grid take(std::span<const size_t> chosen) const {
    Grid out(chosen.size(), columns_);
    for (size_t i = 0; i < chosen.size(); ++i)
      std::ranges::copy(row(chosen[i]), out.row(i).begin());
    return out;
  }

  /// The cells, row after row.
  [[nodiscard]] std::vector<T> release() && { return std::move(cells_); }

  void persist(Archive& archive) {
    archive(rows_, columns_, cells_);
    archive.require(std::uint64_t{rows_} * columns_ == cells_.size());
  }

 private:
  /// In 32-bit wasm the product can wrap; the vector refuses the largest size.
  static size_t checked_size(size_t rows, size_t columns) {
    return columns != 0 && rows > SIZE_MAX / columns ? SIZE_MAX : rows * columns;
  }

  size_t rows_ = 0;
  size_t columns_ = 0;
  std::vector<T> cells_;
};

}  // namespace granulearn
