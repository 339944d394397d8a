// The training rows' scores, and the first two derivatives of the loss at them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "global/problem.hpp"
#include "global/table.hpp"

namespace granulearn::global {

/// With the canonical link of each loss, a row's gradient is g = weight (target - mean), and its
/// curvature h = weight d(mean)/d(score). A Newton step for a set of rows is sum(g) / sum(h).
struct Residuals {
  Link link = Link::kIdentity;  ///< Of a single output. More have the softmax.
  size_t outputs = 1;
  size_t rows = 0;
  // These are padded to whole vectors of rows.
  std::vector<float> targets;
  std::vector<float> weights;  ///< 0 for the rows that are not learned from.
  Table scores;
  Table derivatives;  ///< A table row of g, then one of h.

  Residuals() = default;
  Residuals(Link link, size_t outputs, size_t rows);

  [[nodiscard, gnu::always_inline]] size_t width() const { return scores.width(); }

  /// Brings the derivatives up to date with the scores and the weights.
  void derive();
  void derive(size_t row);
  /// Adds to each row's scores the row of `change` that `cells` names for it, and derives.
  void add(const std::uint32_t* cells, const Table& change);
  /// The derivatives, summed by the cell of each row.
  [[nodiscard]] Table sums(const std::uint32_t* cells, size_t cell_count) const;
};

/// cells = first * across + second.
void cross(const std::uint8_t* first, const std::uint8_t* second, std::uint32_t across,
           std::span<std::uint32_t> cells);

}  // namespace granulearn::global
