#include "base/text.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <cmath>
#include <cstdio>

namespace granulearn {
namespace {

std::string print(const char* format, int digits, double value) {
  std::array<char, 32> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), format, digits, value);
  return {buffer.data(), static_cast<size_t>(length)};
}

}  // namespace

double parse_plain(std::string_view text) {
  double value = 0;
  fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

std::string number_text(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  if (value == 0) return "0";
  for (int digits = 15;; ++digits) {
    std::string text = print("%.*g", digits, value);
    if (digits == 17 || parse_plain(text) == value) return text;
  }
}

double round_to_digits(double value, int digits) {
  return std::isfinite(value) ? parse_plain(print("%.*e", digits - 1, value)) : value;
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
