#include "base/text.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "base/random.hpp"

namespace granulearn {
namespace {

std::string printed(const char* format, int digits, double value) {
  std::array<char, 400> buffer{};
  return {buffer.data(),
          static_cast<size_t>(std::snprintf(buffer.data(), buffer.size(), format, digits, value))};
}

double parsed(const std::string& text) { return std::strtod(text.c_str(), nullptr); }

TEST_CASE("numbers are written as printf writes them, and read as strtod reads them") {
  Random random(1);
  for (int i = 0; i < 4000; ++i) {
    const double any = (random.uniform() - 0.5) * std::pow(10.0, (i % 50) - 25);
    const double value = round_to_digits(any, 1 + (i % 17));
    int digits = 15;
    while (parsed(printed("%.*g", digits, value)) != value) ++digits;
    CHECK(number_text(value) == printed("%.*g", digits, value));
    CHECK(parse_plain(number_text(value)) == value);
    const std::string fixed = printed("%.*f", i % 19, any);
    CHECK(parse_plain(fixed) == parsed(fixed));
  }
  CHECK(number_text(1e300) == "1e+300");
  CHECK(std::signbit(parse_plain("-0")));
}

}  // namespace
}  // namespace granulearn
