// The scanner's own reading of plain numbers, which are most of the cells in a large file. It is a
// header so that it is compiled into the scanner's loop.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "base/text.hpp"
#include "data/file/scanner.hpp"

namespace granulearn::plain {

/// The powers of ten that a double holds exactly.
inline constexpr auto kPowers =
    std::to_array({1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22});

/// A number as the sum of two doubles, of which `low` is below the last bit of `high`.
struct Pair {
  double high;
  double low;
};

/// `a * b` exactly (Dekker, "A floating-point technique for extending the available precision",
/// Numerische Mathematik 18, 1971).
inline Pair exact_product(double a, double b) {
  const auto halves = [](double x) {
    const double scaled = x * (0x1p27 + 1);
    const double high = scaled - (scaled - x);
    return Pair{.high = high, .low = x - high};
  };
  const Pair x = halves(a);
  const Pair y = halves(b);
  const double product = a * b;
  return {
      .high = product,
      .low = ((x.high * y.high) - product) + (x.high * y.low) + (x.low * y.high) + (x.low * y.low)};
}

/// The double nearest to `digits * 10^exponent`, worked out to about 100 bits. NaN if that does not
/// settle it, or if the exponent is beyond 44. A table for every exponent would add 10 kB to the
/// download.
inline double scaled(std::uint64_t digits, std::int64_t exponent) {
  constexpr size_t kExact = kPowers.size() - 1;
  const auto size = static_cast<size_t>(exponent < 0 ? -exponent : exponent);
  if (size > 2 * kExact) return kMissing;
  const Pair power = size <= kExact ? Pair{.high = kPowers[size], .low = 0}
                                    : exact_product(kPowers[kExact], kPowers[size - kExact]);
  const double upper = static_cast<double>(static_cast<std::int64_t>(digits >> 11U)) * 0x1p11;
  const auto lower = static_cast<double>(static_cast<std::int32_t>(digits & 0x7FFU));
  const Pair whole{.high = upper + lower, .low = lower - ((upper + lower) - upper)};
  Pair value{};
  if (exponent < 0) {
    value.high = whole.high / power.high;
    const Pair back = exact_product(value.high, power.high);
    value.low =
        ((whole.high - back.high) - back.low + whole.low - (value.high * power.low)) / power.high;
  } else {
    value = exact_product(whole.high, power.high);
    value.low += (whole.high * power.low) + (whole.low * power.high);
  }
  const double error = value.high * 0x1p-90;
  const double least = value.high + (value.low - error);
  return least == value.high + (value.low + error) ? least : kMissing;
}

[[gnu::always_inline]] inline const char* add_digits(const char* at, std::uint64_t& digits) {
  for (unsigned digit = 0; (digit = static_cast<unsigned char>(*at) - unsigned{'0'}) < 10; ++at) {
    digits = (digits * 10) + digit;
  }
  return at;
}

/// The rest of a number with many digits or an exponent. `at` is past the
/// fraction, and `digits` are all that came before, of which `decimals` followed the mark.
[[gnu::noinline]] inline const char* long_number(const char* start, const char* at,
                                                 std::uint64_t digits, size_t decimals,
                                                 double& value) {
  constexpr ptrdiff_t kDigitsThatFit = 19;
  const bool negative = *start == '-';
  const bool fits = at - start <= kDigitsThatFit + (negative ? 1 : 0) + (decimals > 0 ? 1 : 0);
  auto exponent = -static_cast<std::int64_t>(decimals);
  if (*at == 'e' || *at == 'E') {
    const std::int64_t sign = at[1] == '-' ? -1 : 1;
    const char* first = at + (at[1] == '-' || at[1] == '+' ? 2 : 1);
    std::uint64_t power = 0;
    at = add_digits(first, power);
    if (at == first || at - first > 3) return nullptr;
    exponent += sign * static_cast<std::int64_t>(power);
  }
  value = fits ? scaled(digits, exponent) * (negative ? -1 : 1) : kMissing;
  if (std::isnan(value)) {
    const std::string_view text(start, at);
    if (text.find(',') != std::string_view::npos) return nullptr;
    value = parse_plain(text);
  }
  return std::isfinite(value) ? at : nullptr;
}

/// Reads digits with an optional minus, fraction and exponent, and returns their end. Null for all
/// that `parse_number` has more to say about, such as `007`. Some other character must follow.
[[gnu::always_inline]] inline const char* read_number(const char* start, char mark, double& value,
                                                      unsigned& traits) {
  // A whole number of at most 15 digits and a power of ten are exact, so their quotient is rounded
  // correctly (Clinger, 1990).
  constexpr size_t kExactDigits = 15;
  static constexpr auto kSigns = std::to_array({1.0, -1.0});
  const size_t minus = *start == '-' ? 1 : 0;
  const char* first = start + minus;
  std::uint64_t digits = 0;
  const char* at = add_digits(first, digits);
  const size_t whole = at - first;
  if (whole - 1 >= kExactDigits || (*first == '0' && whole > 1)) return nullptr;
  size_t decimals = 0;
  if (*at == mark) {
    const char* fraction = at + 1;
    at = add_digits(fraction, digits);
    decimals = at - fraction;
    traits = decimals == 3 && whole <= 3 && *first != '0' ? kDoubtfulMark : kSureMark;
    traits |= decimals == 1 ? kOneDecimal : 0;
  }
  if (whole + decimals <= kExactDigits && (*at | 0x20) != 'e') {
    value =
        kSigns[minus] * static_cast<double>(static_cast<std::int64_t>(digits)) / kPowers[decimals];
  } else {
    if ((*at | 0x20) == 'e') traits = (traits != 0 ? kSureMark : 0) | kRespelt;
    at = long_number(start, at, digits, decimals, value);
    if (at == nullptr) return nullptr;
  }
  const bool fractional = std::floor(value) != value;
  traits |= (static_cast<unsigned>(at[-1] == '0') | static_cast<unsigned>(mark != '.')) *
            static_cast<unsigned>(fractional) * kRespelt;
  return at;
}

}  // namespace granulearn::plain
