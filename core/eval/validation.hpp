// The reports of `evaluate`, `validate` and `crossValidate`: see wasm/src/types/evaluation.ts.
#pragma once

#include "eval/folds.hpp"

namespace granulearn {

struct ValidationOptions {
  SplitOptions split;
  double label_noise = 0;

  [[nodiscard]] Fields fields() {
    return split.fields() + Fields{field("labelNoise", label_noise, {.high = 1})};
  }
};

/// A model's scores on the rows of `table` that have a target.
[[nodiscard]] Value evaluate(const Model& model, const Table& table);

/// The same with intervals and a baseline. It is done with the model before its first pause.
[[nodiscard]] Task<Value> validate(const Model& model, const Table& table);

/// `notes` come first in the report's notes.
[[nodiscard]] Task<Value> cross_validate(Table table, Recipe recipe, ValidationOptions options,
                                         Notes notes = {});

}  // namespace granulearn
