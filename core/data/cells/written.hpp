// Numbers and dates as people write them.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/inputs.hpp"

namespace granulearn {

/// Both numbers and dates are written in two rival ways.
enum class Way : std::uint8_t {
  kFirst,   ///< A decimal point; the day before the month.
  kSecond,  ///< A decimal comma; the month before the day.
  kUnknown,
};

/// What a text means when read each way: NaN where it cannot be read so.
struct Written {
  std::array<double, 2> values{kMissing, kMissing};
  std::string_view unit;  ///< What stands beside a number: `$`, `%`, `kg`.
  /// Digits that name a thing rather than count: `007`, or more than a double can hold.
  bool is_code = false;
  /// Printing the value would give another label: `1.50`, `+3`, `1e3`, `01`.
  bool respelt = false;

  [[nodiscard]] bool reads(Way way) const { return !std::isnan(values[static_cast<size_t>(way)]); }
  [[nodiscard]] bool is_value() const { return reads(Way::kFirst) || reads(Way::kSecond); }
  [[nodiscard]] bool is_ambiguous() const {
    return reads(Way::kFirst) && reads(Way::kSecond) && values[0] != values[1];
  }
  /// Read this way if it can be, and the other way if not.
  [[nodiscard]] double value(Way way) const {
    return values[reads(Way::kSecond) && (way == Way::kSecond || !reads(Way::kFirst)) ? 1 : 0];
  }
};

/// Finite numbers with a sign or parentheses, thousands marks, an exponent and a unit.
[[nodiscard]] Written parse_number(std::string_view text);

[[nodiscard]] bool is_currency(std::string_view unit);
/// Whether a unit is a sign such as `$` or `%`, which people put in some cells and not in others.
[[nodiscard]] bool is_symbol(std::string_view unit);

/// Dates with the year first or last or with an English month name, and an optional time and zone,
/// in milliseconds since 1970. A time without a zone is taken as UTC.
[[nodiscard]] Written parse_date(std::string_view text);

/// Whether `date_text` can print it: the years 0 to 9999.
[[nodiscard]] bool is_date(double milliseconds);

/// ISO 8601, without the time if that is midnight.
[[nodiscard]] std::string date_text(double milliseconds);

}  // namespace granulearn
