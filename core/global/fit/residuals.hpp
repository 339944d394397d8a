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
///
/// Under any link but the identity a row keeps odds, e^score, in place of scores. A step then takes
/// an exponential for each cell that it moves, and only a product for each row.
struct Residuals {
  /// The most that one call may move a score under such a link.
  static constexpr float kLongestMove = 30;

  Link link = Link::kIdentity;  ///< Of a single output. More have the softmax.
  size_t outputs = 1;
  size_t rows = 0;
  // These are padded to whole vectors of rows.
  std::vector<float> targets;
  std::vector<float> weights;  ///< 0 for the rows that are not learned from.
  Table state;                 ///< The score or the odds of each output.
  Table derived;               ///< g and h of a single output, or one over the sum of the odds.

  Residuals() = default;
  Residuals(Link link, size_t outputs, size_t rows);

  [[nodiscard, gnu::always_inline]] size_t width() const { return state.width(); }
  /// Under the softmax, the logarithm of the class's probability.
  [[nodiscard]] double score(size_t row, size_t output) const;
  /// Half the deviance of one row, whatever its weight.
  [[nodiscard]] double loss(size_t row) const;

  /// Gives every row these scores, one for each output. `derive` must follow.
  void fill(const float* scores);
  /// Gives one row of a single output this score. `derive` must follow.
  void set(size_t row, double score);
  /// To be called after a change to `state` or `weights`.
  void derive();
  /// Adds `change` to one row's scores, and writes a table row of g and then one of h.
  void move(size_t row, const float* change, float* derivatives);
  /// Adds to each row's scores the row of `change` that `cells` names for it.
  void add(const std::uint32_t* cells, const Table& change);
  /// The derivatives, summed by the cell of each row.
  [[nodiscard]] Table sums(const std::uint32_t* cells, size_t cell_count) const;
};

/// cells = first * across + second, which must be below 2^16.
void cross(const std::uint8_t* first, const std::uint8_t* second, std::uint32_t across,
           std::span<std::uint32_t> cells);

}  // namespace granulearn::global
