// Requests in, results or errors out.
#pragma once

#include <span>
#include <string_view>

#include "base/value.hpp"

namespace granulearn::api {

/// Runs a function that a *_calls.cpp file lists. The reply is `{value}` or `{error: {code,
/// message}}`. Only a lack of memory is thrown, since a reply needs memory too.
[[nodiscard]] Value call(std::string_view name, Value arguments);

/// The same for the functions of predict_calls.cpp alone. A program that uses only this links no
/// code that trains.
[[nodiscard]] Value call_to_predict(std::string_view name, Value arguments);

// Single rows, which skip `Value` for speed: see model/packed_row.hpp. Both return NaN for a row
// that they cannot take; the caller then sends it through `call`, which reads it in full or says
// what is wrong.

[[nodiscard]] double predict_one(int model, std::span<const double> row) noexcept;
[[nodiscard]] double learn_one(int model, std::span<const double> row) noexcept;

}  // namespace granulearn::api
