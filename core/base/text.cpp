#include "base/text.hpp"

#include <algorithm>
#include <cmath>

#include "base/decimal.hpp"

namespace granulearn {
namespace {

/// Any number of this many decimal digits is exact in a double, as is ten to this power.
constexpr int kExactDigits = 15;

/// What `to_decimal` gave for so many `digits`, laid out as by printf's %g.
std::string laid_out(std::string_view decimal, int digits) {
  const size_t e = decimal.find('e');
  const std::string_view sign = decimal.substr(0, decimal[0] == '-' ? 1 : 0);
  std::string figures(decimal.substr(sign.size(), e - sign.size()));
  figures.erase(1, 1);  // The point.
  figures.erase(figures.find_last_not_of('0') + 1);
  const std::string_view power = decimal.substr(e + 2);
  const int exponent = static_cast<int>(parse_plain(power)) * (decimal[e + 1] == '-' ? -1 : 1);

  const bool plain = exponent >= -4 && exponent < digits;
  const size_t whole = plain && exponent > 0 ? exponent + 1 : 1;
  if (plain && exponent < 0) figures.insert(0, -exponent, '0');
  if (figures.size() > whole) {
    figures.insert(whole, 1, '.');
  } else {
    figures.resize(whole, '0');
  }
  if (plain) return concat({sign, figures});
  return concat({sign, figures, decimal.substr(e, 2), power.size() < 2 ? "0" : "", power});
}

}  // namespace

double parse_plain(std::string_view text) {
  // The quotient of two exact numbers is rounded correctly (Clinger, "How to read floating point
  // numbers accurately", PLDI 1990).
  const bool negative = text.starts_with('-');
  double whole = 0;
  double scale = 1;
  int digits = 0;
  bool in_fraction = false;
  for (const char c : text.substr(negative ? 1 : 0)) {
    if (c == '.') {
      in_fraction = true;
    } else if (c >= '0' && c <= '9' && ++digits <= kExactDigits) {
      whole = (10 * whole) + (c - '0');
      if (in_fraction) scale *= 10;
    } else {
      return from_decimal(text);
    }
  }
  return (negative ? -whole : whole) / scale;
}

std::string number_text(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  if (value == std::trunc(value) && std::abs(value) < 1e15) {
    std::string text;
    for (auto rest = static_cast<long long>(std::abs(value)); text.empty() || rest > 0;
         rest /= 10) {
      text += static_cast<char>('0' + (rest % 10));
    }
    if (value < 0) text += '-';
    std::ranges::reverse(text);
    return text;
  }
  for (int digits = kExactDigits;; ++digits) {
    const std::string decimal = to_decimal(value, digits);
    if (digits == 17 || from_decimal(decimal) == value) return laid_out(decimal, digits);
  }
}

double round_to_digits(double value, int digits) {
  if (value == 0 || !std::isfinite(value)) return value;
  return from_decimal(to_decimal(value, std::clamp(digits, 1, 17)));
}

std::string in_quotes(std::string_view text) {
  constexpr size_t kLongest = 60;
  if (text.size() <= kLongest) return concat({"\"", text, "\""});
  size_t end = kLongest;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;  // UTF-8
  return concat({"\"", text.substr(0, end), "...\""});
}

void Piece::append_to(std::string& out) const {
  if (is_number_) {
    out += number_text(number_);
  } else {
    out += text_;
  }
}

std::string concat(Pieces pieces) {
  std::string out;
  for (const Piece& piece : pieces) piece.append_to(out);
  return out;
}

}  // namespace granulearn
