// Fitting and testing a recipe on the splits of one table.
#pragma once

#include <memory>
#include <string_view>

#include "eval/inspection/importance.hpp"
#include "eval/splits.hpp"
#include "model/recipe.hpp"

namespace granulearn {

/// A table made ready for validation: see base/spread.hpp.
struct Folds {
  static constexpr std::string_view kName = "folds";

  struct Result {
    Outcomes outcomes;
    Importances importances;  ///< On the test rows, if asked for.
    Notes notes;              ///< Those of the fold's model.

    void persist(Archive& archive) { archive(outcomes, importances, notes); }
  };

  /// Settles what must not vary from fold to fold: the target, and whether it holds classes. It
  /// keeps the `groupBy` column from being an input, and adds to `notes` what it finds in the
  /// table.
  [[nodiscard]] static Task<Folds> prepare(Table table, Recipe recipe, SplitOptions options,
                                           Notes& notes);

  /// The same table, with only `rows` left to split.
  [[nodiscard]] Folds within(std::span<const size_t> rows, const SplitOptions& options) const;

  /// Fits the whole pipeline on a split's training rows, and predicts its test rows.
  Task<Result> run(size_t split) const { return run(recipe, split); }
  Task<Result> run(const Recipe& variant, size_t split) const;
  Task<std::unique_ptr<Model>> fit(Recipe variant, std::span<const size_t> rows,
                                   size_t split = 0) const;

  void persist(Archive& archive) { archive(table, recipe, truth, splits, label_noise, importance); }

  Table table;
  Recipe recipe;
  Truth truth;
  Splits splits;
  double label_noise = 0;
  bool importance = false;  ///< Whether to measure it, in the first repeat.
};

}  // namespace granulearn
