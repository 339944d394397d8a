#include "numeric/round_numbers.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "base/random.hpp"

namespace granulearn {
namespace {

double between(double low, double high) { return bound_between(low, high, InputKind::kNumber); }

TEST_CASE("a bound has few digits, and keeps clear of both ends of a wide gap") {
  CHECK(between(1.9, 3) == 2.5);
  CHECK(between(4123, 5890) == 5000);
  CHECK(between(-0.37, 0.21) == 0);
  CHECK(between(-0.0342, -0.0261) == -0.03);
  CHECK(between(0.29991, 0.30012) == 0.3);
  CHECK(between(2.6e-40, 3.3e-40) == 3e-40);
  CHECK_FALSE(std::signbit(between(-0.4, 0.3)));
}

TEST_CASE("between neighbours on a grid, the bound is the lower one") {
  CHECK(between(0, 1) == 0);
  CHECK(between(-3, -2) == -3);
  CHECK(between(1.7, 1.8) == 1.7);
}

TEST_CASE("a date bound is at midnight if it can be, and else on the hour") {
  constexpr double kHour = kDay / 24;
  const auto date = [](double low, double high) {
    return bound_between(low, high, InputKind::kDate);
  };
  CHECK(date(19'000.3 * kDay, 19'003.9 * kDay) == 19'002 * kDay);
  CHECK(date(19'000 * kDay, 19'001 * kDay) == 19'000 * kDay);
  CHECK(date(-5.4 * kHour, -4.3 * kHour) == -5 * kHour);
}

TEST_CASE("a bound separates any two numbers, however large, small or close") {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const double low =
        std::ldexp(random.uniform() - 0.5, static_cast<int>(random.below(2090)) - 1066);
    const double wide = low + std::ldexp(std::abs(low), -static_cast<int>(random.below(60)));
    const double high = std::max(wide, std::nextafter(low, HUGE_VAL));
    if (std::isinf(high)) continue;
    const double bound = between(low, high);
    REQUIRE(bound >= low);
    REQUIRE(bound < high);
  }
  CHECK(between(-1.7e308, 1.7e308) == 0);
}

}  // namespace
}  // namespace granulearn
