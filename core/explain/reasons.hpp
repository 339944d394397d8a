// Contributions and doubts as users see them.
#pragma once

#include "base/value.hpp"
#include "explain/explainer.hpp"

namespace granulearn {

/// `{reason, column?, message}`, or null for no doubt.
[[nodiscard]] Value doubt_value(const Doubt& doubt, Row row, const Schema& schema);

/// The public `explain` result for the one row of `inputs`: the model's own account, led by the
/// columns' contributions.
[[nodiscard]] Value explanation(const Model& model, const Inputs& inputs);

}  // namespace granulearn
