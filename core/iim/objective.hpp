// What a stage is to learn: the part of the target that the stages before it have left.
#pragma once

#include <span>
#include <vector>

#include "base/grid.hpp"
#include "iim/target.hpp"

namespace granulearn::iim {

/// The loss of a row is its negative quasi-likelihood: (m - y)^2 / 2 under the identity link,
/// Poisson's under the log and Bernoulli's under the logit. Its gradient is m - y under all three.
struct Objective {
  const Grid<float>* x = nullptr;  ///< The standard features of each row.
  std::span<const float> y;        ///< The standard targets.
  Link link = Link::kIdentity;
  std::vector<float> scores;       ///< Of the model so far, for every row.
  std::vector<size_t> training;    ///< The rows to learn from.
  std::vector<size_t> validation;  ///< The rows that say when to stop.

  /// y - m, were `extra` added to the row's score. Under the identity it is e_k of Section 2.3.
  [[nodiscard, gnu::always_inline]] float error(size_t row, float extra = 0) const {
    return static_cast<float>(y[row] - mean_at(link, scores[row] + extra));
  }
  /// That of every row.
  [[nodiscard]] std::vector<float> errors() const;
  /// What validation rows are judged by, were `extra` added to the row's score.
  [[nodiscard]] double loss(size_t row, float extra = 0) const;
  /// The typical change of score that the training rows' errors call for.
  [[nodiscard]] double size_of_errors() const;
};

}  // namespace granulearn::iim
