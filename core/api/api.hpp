// Requests in, results or errors out. No exception leaves these functions: one that crossed into
// JavaScript would lose its message and leak stack.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "base/value.hpp"

namespace granulearn::api {

/// Runs a function that a *_calls.cpp file lists. The reply is `{value}` or `{error: {code,
/// message}}`. The arguments are built inside the call, because that too can run out of memory.
[[nodiscard]] Value call(std::string_view name, const std::function<Value()>& arguments);

// Single rows, which skip `Value` for speed. A row holds a cell for each feature, as
// `Schema::read_cell` gives it, and then the target. Both return NaN for a row that they cannot
// take; the caller then sends it through `call`, which reads it in full or says what is wrong.

[[nodiscard]] double predict_one(int model, std::span<const double> row) noexcept;
[[nodiscard]] double learn_one(int model, std::span<const double> row) noexcept;

}  // namespace granulearn::api
