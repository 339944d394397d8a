// Lays out the axes of a space from training rows.
#pragma once

#include "base/task.hpp"
#include "qfam/options.hpp"
#include "qfam/space/space.hpp"

namespace granulearn::qfam {

struct TrainingSet {
  const Inputs& inputs;
  std::span<const int> labels;
  /// Where the rows are a sample of a stream: the ranges and categories of all of it.
  std::span<const Column> columns;
  std::vector<double> class_rows;  ///< By label.
  Grid<float> sketches;            ///< By row, if there is a text for the global stage to read.

  [[nodiscard]] size_t rows() const { return labels.size(); }
  [[nodiscard]] size_t classes() const { return class_rows.size(); }
  [[nodiscard]] size_t label(size_t row) const { return static_cast<size_t>(labels[row]); }
  [[nodiscard]] std::span<const float> sketch(size_t row) const {
    return sketches.rows() > 0 ? sketches.row(row) : std::span<const float>();
  }
};

/// An axis that places categories by how often they have one class.
struct Rate {
  int label = -1;  ///< -1 for any other axis.
  /// By code, how its place moves without a row of another class, and without one of this.
  std::vector<float> shifts;
};

/// A space while it is being fitted.
struct Layout {
  Space space;
  std::vector<Rate> rates;      ///< By axis.
  std::vector<double> weights;  ///< By axis: how much a step along it counts.
  std::vector<double> spreads;  ///< By fitted axis: the standard deviation of its places.

  [[nodiscard]] double place(const TrainingSet& set, size_t axis, size_t row) const {
    return space.place(space.axes[axis], set.inputs.cells.row(row), set.sketch(row));
  }
  /// How the place of a training row would differ had the row not been counted in it, from -1 to 1.
  /// A rare category is placed by its rows' own labels, which would flatter any trial on them.
  [[nodiscard]] double unlearned_shift(const TrainingSet& set, size_t axis, size_t row) const;
};

Task<Layout> lay_out(const TrainingSet& set, const Plan& plan, std::uint32_t seed);

}  // namespace granulearn::qfam
