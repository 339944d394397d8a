// The rows that a fit holds out, to stop the global stage, calibrate the vote and size the
// committee. Every one of them is learned in the end.
#pragma once

#include "qfam/space/layout.hpp"

namespace granulearn::qfam {

/// A fold is a fifth of each class, with all copies of a row together.
struct Folds {
  static constexpr size_t kMost = 5;

  Folds(const TrainingSet& set, const Plan& plan, std::uint32_t seed);

  /// The folds in use: all on a small table, and one on a large one.
  size_t count = 0;
  std::vector<std::uint8_t> of_row;  ///< `kMost` for the only row of a class.
  std::vector<size_t> order;         ///< Of all rows, at random.
  /// Rows of the folds in use, in that order: a sample if they are many, with rare classes whole.
  std::vector<size_t> trials;
  std::vector<double> weights;  ///< By label: the rows that a trial stands for.
};

}  // namespace granulearn::qfam
