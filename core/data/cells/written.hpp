// Numbers and dates as people write them.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/inputs.hpp"

namespace granulearn {

/// Numbers, dates and clocks are written in two rival ways.
enum class Way : std::uint8_t {
  kFirst,   ///< A decimal point; the day before the month; hours and minutes.
  kSecond,  ///< A decimal comma; the month before the day; minutes and seconds.
  kUnknown,
};

/// The unit of times of day and durations, which are numbers of hours.
inline constexpr std::string_view kClock = "h:mm";

/// The latest year that two digits stand for, unless their column says otherwise. It is fixed, so
/// that a file reads the same whenever it is read.
inline constexpr std::int32_t kLastYear = 2039;

/// What a text means when read each way: NaN where it cannot be read so.
struct Written {
  std::array<double, 2> values{kMissing, kMissing};
  std::string_view unit;  ///< What stands beside a number: `$`, `%`, `kg`.
  /// Digits that name a thing rather than count: `007`, or more than a double can hold.
  bool is_code = false;
  /// Printing the value would give another label: `1.50`, `+3`, `1e3`, `01`.
  bool respelt = false;
  bool is_flagged = false;  ///< See `without_flag`.
  int short_year = -1;      ///< A date's year, if it has two digits.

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

/// The digits that `text` starts with, which it drops.
std::string_view take_digits(std::string_view& text);
/// The same for letters, in lower case.
std::string take_letters(std::string_view& text);

/// Finite numbers with a sign or parentheses, thousands marks, an exponent and a unit.
[[nodiscard]] Written parse_number(std::string_view text);

/// Whether it is what statistical tables put after a number to qualify it: `p` for provisional.
[[nodiscard]] bool is_flag(std::string_view letters);
/// `106` for `106 b`, `106*` or `106 (p)`.
[[nodiscard]] std::string_view without_flag(std::string_view text);

[[nodiscard]] bool is_currency(std::string_view unit);
/// Whether a unit is a sign such as `$` or `%`, which people put in some cells and not in others.
[[nodiscard]] bool is_symbol(std::string_view unit);

/// Dates with the year first or last or with an English month name, and an optional time and zone,
/// in milliseconds since 1970. A time without a zone is taken as UTC.
[[nodiscard]] Written parse_date(std::string_view text, std::int32_t last_year = kLastYear);

/// Digits that are known to be a date: 20240131, a spreadsheet's day 45322, or seconds or
/// milliseconds since 1970.
[[nodiscard]] Written parse_stamp(std::string_view text);

/// Times of day and durations, in hours: `08:30`, `5:15 PM`, `1 day, 2:03:04`, `1h 30m`, `PT90M`.
[[nodiscard]] Written parse_clock(std::string_view text);

/// `08:30`, with the seconds if there are any.
[[nodiscard]] std::string clock_text(double hours);

/// Whether `date_text` can print it: the years 0 to 9999.
[[nodiscard]] bool is_date(double milliseconds);

/// ISO 8601, without the time if that is midnight.
[[nodiscard]] std::string date_text(double milliseconds);

}  // namespace granulearn
