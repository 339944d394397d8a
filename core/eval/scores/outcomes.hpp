// Predictions beside the truth, which is all that a score is computed from.
#pragma once

#include <span>
#include <vector>

#include "base/task.hpp"
#include "model/model.hpp"

namespace granulearn {

/// The share of rows that the prediction intervals of a report are meant to hold.
inline constexpr double kReportedCoverage = 0.9;

/// Classes are indices into those of a `Truth`.
struct Outcomes {
  std::vector<size_t> rows;  ///< Where each one is in the table.
  std::vector<double> actual;
  std::vector<double> predicted;
  /// For each row, the probability of every class, or the two bounds of a number.
  Grid<double> uncertainty;

  [[nodiscard]] size_t size() const { return rows.size(); }
  void persist(Archive& archive) { archive(rows, actual, predicted, uncertainty); }
};

/// What a table's rows should be predicted as.
struct Truth {
  Value::List classes;          ///< Empty for a number target.
  std::vector<double> targets;  ///< One per row; NaN where there is none.

  /// The rows that have a target. Fails if there is none.
  [[nodiscard]] std::vector<size_t> labelled() const;
  /// How many of `rows` each class has.
  [[nodiscard]] std::vector<double> class_counts(std::span<const size_t> rows) const;
  /// Outcomes for `rows`, with room for the predictions.
  [[nodiscard]] Outcomes blank(std::span<const size_t> rows) const;

  void persist(Archive& archive) { archive(classes, targets); }
};

/// The truth as `schema` codes it, with any class that only `table` has after the known ones.
[[nodiscard]] Truth truth_of(const Schema& schema, const Table& table);

/// The model's predictions for `inputs`, which holds the table's `rows`.
/// The model may know its classes in another order, or only some of them.
[[nodiscard]] Task<Outcomes> outcomes_of(const Model& model, const Inputs& inputs,
                                         const Truth& truth, std::span<const size_t> rows);

/// What can be said of `rows` without their inputs: the class shares of the `training` rows, or
/// their mean and quantiles.
[[nodiscard]] Outcomes baseline(const Truth& truth, std::span<const size_t> training,
                                std::span<const size_t> rows);

/// The outcomes of several splits: repeat after repeat of `folds` splits, each in row order.
[[nodiscard]] Outcomes pooled(const Truth& truth, std::span<const Outcomes> splits, size_t folds);

}  // namespace granulearn
