// The weights of one term: a row for each bin, cell or token, and a column for each output.
#pragma once

#include <cstdint>
#include <span>

#include "base/grid.hpp"
#include "numeric/lanes.hpp"

namespace granulearn::global {

/// The floats that hold so many outputs: one alone, or whole vectors.
[[nodiscard]] constexpr size_t width_of(size_t outputs) {
  return outputs == 1 ? 1 : lanes::padded(outputs);
}

class Table {
 public:
  Table() = default;
  Table(size_t rows, size_t width) : width_(width), weights_(rows * width) {}

  [[nodiscard, gnu::always_inline]] size_t width() const { return width_; }
  [[nodiscard]] size_t rows() const { return weights_.size() / width_; }
  [[nodiscard, gnu::always_inline]] float* row(size_t i) { return weights_.data() + (i * width_); }
  [[nodiscard, gnu::always_inline]] const float* row(size_t i) const {
    return weights_.data() + (i * width_);
  }
  [[nodiscard]] bool is_zero() const;

  /// New rows are zero.
  void resize(size_t rows) { weights_.resize(rows * width_); }
  /// Moves each row's weights `shift` columns to the right, in a table of this width.
  void widen(size_t width, size_t shift);
  /// Adds `factor` times a table of the same shape.
  void add(const Table& other, float factor = 1);
  /// Adds `factor` times `weights`, of this width, to one row.
  void add_to_row(size_t i, const float* weights, float factor = 1);
  /// To be called by whoever writes through `row` after `round_to`.
  void touch() { step_ = 0; }
  /// Rounds to multiples of `step`, a power of two, which makes the saved table small.
  void round_to(float step);

  /// Exact. `smooth` says that a row tends to be like the one before it.
  void persist(Archive& archive, bool smooth);

 private:
  [[nodiscard]] Bytes pack(bool smooth) const;
  void unpack(const Archive& archive, const Bytes& packed, bool smooth);

  size_t width_ = 1;
  std::vector<float> weights_;
  float step_ = 0;  ///< What all weights are multiples of; 0 once they have changed.
};

}  // namespace granulearn::global
