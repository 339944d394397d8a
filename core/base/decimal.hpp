// Exact conversions between binary and decimal. They take 20 kB of code and tables, and every
// JavaScript host has them, so wasm/host.cpp defines these two in place of decimal.cpp.
#pragma once

#include <string>
#include <string_view>

namespace granulearn {

/// The number nearest to `text`, which is written as in JSON. `parse_plain` is the quick way in.
[[nodiscard]] double from_decimal(std::string_view text);

/// A finite `value` as `-1.250e+3`, with `digits` significant digits. A tie goes to the even digit.
[[nodiscard]] std::string to_decimal(double value, int digits);

}  // namespace granulearn
