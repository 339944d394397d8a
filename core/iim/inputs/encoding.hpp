// From the cells of the training rows to the features that the model is made of.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "base/notes.hpp"
#include "base/task.hpp"
#include "iim/inputs/feature.hpp"
#include "iim/plan.hpp"

namespace granulearn::iim {

/// The rows to learn from are shuffled, so that any run of them is a fair sample, except that
/// copies of other rows come last. Rows are known by their place in that order.
struct Encoding {
  std::vector<size_t> order;      ///< Each row's index in the table. Outliers are left out.
  std::vector<size_t> originals;  ///< The row that each is a copy of, or itself.
  size_t distinct = 0;            ///< The rows that are no copies.
  std::vector<double> targets;    ///< In the user's units.

  Features features;
  /// The same features, but with logarithms of the skewed ones. Empty if none is skewed.
  Features logged;
  Feature target;
  /// For each score among the features, the values that the rows are trained with.
  std::vector<std::vector<float>> trained_scores;

  [[nodiscard]] size_t size() const { return order.size(); }
};

/// Of the `chosen` rows. The date in `time_column` gives only its cycles, and then the last of the
/// features, for the trend to be fitted on.
Task<Encoding> plan_encoding(const Inputs& inputs, std::span<const double> targets,
                             std::vector<size_t> chosen, std::optional<size_t> time_column,
                             const Plan& plan, Notes& notes);

/// The first `count` rows, read with `features`.
Task<Grid<float>> encode_rows(const Inputs& inputs, const Encoding& encoding,
                              const Features& features, size_t count);

}  // namespace granulearn::iim
