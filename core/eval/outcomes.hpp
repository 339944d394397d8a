#pragma once

#include <span>
#include <vector>

#include "base/task.hpp"
#include "model/model.hpp"

namespace granulearn {

/// Predictions beside the truth. Classes are indices; a number target has no probabilities.
struct Outcomes {
  std::vector<size_t> rows;  ///< Where each one is in the table.
  std::vector<double> actual;
  Predictions predicted;

  [[nodiscard]] size_t size() const { return rows.size(); }
  void persist(Archive& archive) { archive(rows, actual, predicted); }
};

/// What a table's rows should be predicted as.
struct Truth {
  Value::List classes;          ///< Empty for a number target.
  std::vector<double> targets;  ///< One per row; NaN where there is none.

  /// The rows that have a target. Fails if there is none.
  [[nodiscard]] std::vector<size_t> labelled() const;
  /// Outcomes for `rows`, with room for the predictions.
  [[nodiscard]] Outcomes blank(std::span<const size_t> rows) const;

  void persist(Archive& archive) { archive(classes, targets); }
};

/// The truth as `schema` codes it, with any class that only `table` has after the known ones.
[[nodiscard]] Truth truth_of(const Schema& schema, const Table& table);

/// The model's predictions for `cells`, which holds the table's `rows`.
/// The model may know its classes in another order, or only some of them.
[[nodiscard]] Task<Outcomes> test(const Model& model, const Inputs& inputs, const Truth& truth,
                                  std::span<const size_t> rows);

/// Answers the class shares, or the mean, of the `training` rows for each of `rows`.
[[nodiscard]] Outcomes baseline(const Truth& truth, std::span<const size_t> training,
                                std::span<const size_t> rows);

/// The outcomes of several disjoint sets of rows, in row order.
[[nodiscard]] Outcomes merge(const Truth& truth, std::span<const Outcomes> parts);

}  // namespace granulearn
