// The terms over one column and over two.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/inputs.hpp"
#include "global/table.hpp"
#include "prep/calendar.hpp"

namespace granulearn::global {

/// A step function of a number, of a date or of its phase in a cycle, or a weight for each
/// category.
struct Curve {
  static constexpr std::uint32_t kMissingBin = 0;
  /// Of categories. The code c has the bin c + 2.
  static constexpr std::uint32_t kUnseenBin = 1;

  size_t column = 0;
  bool ordered = true;  ///< False for categories.
  std::optional<Cycle> cycle;
  std::vector<double> edges;  ///< The bin b + 1 holds edges[b - 1] < value <= edges[b].
  std::vector<float> counts;  ///< Training rows, by bin.
  Table weights;              ///< By bin.

  /// For pairs, the bins are gathered into a few bands. By bin; empty if it is in no pair.
  std::vector<std::uint8_t> bands;
  std::vector<float> band_shares;  ///< Of the training rows.

  [[nodiscard]] size_t bins() const { return counts.size(); }
  [[nodiscard]] size_t band_count() const { return band_shares.size(); }
  [[nodiscard]] std::uint32_t bin(double cell) const;
  /// A stream's older rows may end before the column.
  [[nodiscard, gnu::always_inline]] double cell(Row row) const {
    return column < row.cells.size() ? row.cells[column] : kMissing;
  }

  void persist(Archive& archive);
};

/// A table over the bands of two curves, for what their columns do together.
struct Pair {
  size_t first = 0;  ///< Indices of curves.
  size_t second = 0;
  Table weights;  ///< The row of bands a and b is a * (the second's count of bands) + b.

  void persist(Archive& archive) {
    archive(first, second);
    weights.persist(archive, true);
  }
};

}  // namespace granulearn::global
