// The results of core/eval as JavaScript gets them: see wasm/src/types/evaluation.ts.
#pragma once

#include "base/value.hpp"
#include "eval/validation.hpp"

namespace granulearn::api {

/// Null for NaN, which stands for a score that there were no rows for.
[[nodiscard]] Value or_null(double number);
[[nodiscard]] Value value_of(const OperatingPoint& point);
[[nodiscard]] Value value_of(const Estimate& estimate);
[[nodiscard]] Value value_of(const Importances& importances);
[[nodiscard]] Value value_of(const Evaluation& evaluation);
/// Its predictions come in columns: see wasm/src/calls/eval.ts.
[[nodiscard]] Value value_of(Validation validation);

}  // namespace granulearn::api
