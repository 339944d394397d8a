// How well a model does on rows that it has not seen, beside a baseline and with intervals.
#pragma once

#include <optional>
#include <vector>

#include "eval/folds.hpp"
#include "eval/scores/bootstrap.hpp"
#include "eval/scores/evaluation.hpp"

namespace granulearn {

struct ValidationOptions {
  SplitOptions split;
  double label_noise = 0;
  bool importance = false;

  [[nodiscard]] Fields fields() {
    return split.fields() +
           Fields{field("labelNoise", label_noise, {.high = 1}), field("importance", importance)};
  }
};

struct FoldScores {
  Scores scores;
  size_t train_rows = 0;
  size_t test_rows = 0;
};

/// Every part describes `predictions`.
struct Validation {
  Outcomes predictions;  ///< Repeat after repeat, each in row order.
  Evaluation evaluation;
  std::vector<Estimate> metrics;  ///< In the order of `Scores`.
  std::vector<Estimate> baseline;
  Notes notes;

  // The rest is empty for a fitted model on separate rows.
  std::optional<SplitOptions> split;  ///< With the number of folds that was used.
  std::vector<FoldScores> folds;      ///< Repeat after repeat.
  Importances importances;
};

/// A model's scores on the rows of `table` that have a target.
[[nodiscard]] Evaluation evaluate(const Model& model, const Table& table);

/// The same with intervals and a baseline. Given the `training` rows, it leaves out their copies.
/// The task does not refer to any of the arguments, so the model may be changed or freed meanwhile.
[[nodiscard]] Task<Validation> validate(const Model& model, const Table& table,
                                        const Table* training);

[[nodiscard]] Task<Validation> cross_validate(Table table, Recipe recipe, ValidationOptions options,
                                              Notes notes = {});

/// The same on folds that were prepared with these options. `notes` come first in the report's.
[[nodiscard]] Task<Validation> cross_validate(const Folds& folds, SplitOptions options,
                                              Notes notes);

}  // namespace granulearn
