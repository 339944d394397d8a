#include "base/decimal.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <cassert>
#include <cstdio>

namespace granulearn {

double from_decimal(std::string_view text) {
  double value = 0;
  fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

std::string to_decimal(double value, int digits) {
  assert(digits >= 1 && digits <= 17);
  std::array<char, 32> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), "%.*e", digits - 1, value);
  return {buffer.data(), static_cast<size_t>(length)};
}

}  // namespace granulearn
