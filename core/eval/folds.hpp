// Fitting and testing a recipe on the splits of one table.
#pragma once

#include <string_view>

#include "eval/splits.hpp"
#include "model/recipe.hpp"

namespace granulearn {

/// A table made ready for validation: see base/spread.hpp.
struct Folds {
  static constexpr std::string_view kName = "folds";

  struct Result {
    Outcomes outcomes;
    Notes notes;  ///< Those of the fold's model.

    void persist(Archive& archive) { archive(outcomes, notes); }
  };

  /// Settles the recipe's target, and keeps the `groupBy` column from being an input.
  [[nodiscard]] static Folds prepare(Table table, Recipe recipe, const SplitOptions& options);

  /// Fits the whole pipeline on a split's training rows, and predicts its test rows.
  Task<Result> run(size_t split) const { return run(recipe, split); }
  Task<Result> run(const Recipe& variant, size_t split) const;

  void persist(Archive& archive) { archive(table, recipe, truth, splits, label_noise); }

  Table table;
  Recipe recipe;
  Truth truth;
  Splits splits;
  double label_noise = 0;
};

}  // namespace granulearn
