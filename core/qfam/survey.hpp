// Lays out the axes of a space from training rows.
#pragma once

#include "base/preset.hpp"
#include "base/task.hpp"
#include "qfam/space.hpp"

namespace granulearn::qfam {

/// Labelled rows, not owned.
struct Lesson {
  const Inputs& inputs;
  std::span<const int> labels;
  size_t classes = 0;
  /// Where the rows are a sample of a stream: the ranges and categories of all of it.
  std::span<const Column> columns;

  [[nodiscard]] size_t rows() const { return labels.size(); }
};

/// An axis that places categories by how often they have one class.
struct Rate {
  int label = -1;             ///< -1 for any other axis.
  std::vector<double> pulls;  ///< By code: how far one row of the class moves its place.
  std::vector<double> rates;  ///< By code.
};

struct Survey {
  Space space;
  std::vector<Rate> rates;      ///< By axis.
  std::vector<double> weights;  ///< By axis: how much a step along it counts.
  std::vector<double> spreads;  ///< By axis: the standard deviation of its places.

  /// How the place of a training row's cell would differ had the row not been counted in it. A
  /// rare category is placed by its rows' own labels, which would flatter any trial on those rows.
  [[nodiscard]] double unlearned_shift(size_t axis, std::span<const double> row, int label) const;
};

Task<Survey> survey(Lesson lesson, LearnerOptions options);

}  // namespace granulearn::qfam
