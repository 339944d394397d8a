#include "prep/time_order.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "base/random.hpp"

namespace granulearn {
namespace {

/// y[t] = correlation * y[t - 1] + noise.
std::vector<double> autoregression(size_t rows, double correlation, std::uint64_t seed) {
  Random random(seed);
  std::vector<double> y(rows);
  for (size_t i = 1; i < rows; ++i) y[i] = (correlation * y[i - 1]) + random.normal();
  return y;
}

std::vector<double> days(size_t rows, size_t rows_a_day = 1) {
  std::vector<double> times(rows);
  for (size_t i = 0; i < rows; ++i) times[i] = kDay * std::floor(1.0 * i / rows_a_day);
  return times;
}

TEST_CASE("the dependence of a normal series is (2 / pi) asin(its autocorrelation)") {
  CHECK(serial_dependence(days(2000), autoregression(2000, 0.8, 1), false) ==
        doctest::Approx(2 / std::numbers::pi * std::asin(0.8)).epsilon(0.03));
}

TEST_CASE("independent rows with a date are no time series") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const size_t rows = 1 + (seed * seed * 5);
    CHECK(serial_dependence(days(rows), autoregression(rows, 0, seed), false) == 0);
  }
  CHECK(serial_dependence(days(50), std::vector<double>(50, 3), false) == 0);
  CHECK(serial_dependence(std::vector(50, kMissing), days(50), false) == 0);
}

TEST_CASE("classes that come in runs are a series, unless a file only sorts each day by class") {
  std::vector<double> labels(1000);
  for (size_t i = 0; i < labels.size(); ++i) labels[i] = (i / 25) % 2;
  CHECK(serial_dependence(days(1000), labels, true) > 0.9);
  CHECK(serial_dependence(days(1000, 50), labels, true) == 0);
}

TEST_CASE("the time column is found among other dates, in shuffled rows") {
  const std::vector<double> series = autoregression(500, 0.9, 1);
  Inputs inputs{.kinds = {InputKind::kNumber, InputKind::kDate, InputKind::kDate},
                .cells = {500, 3}};
  std::vector<double> targets;
  for (const size_t day : Random(1).permutation(500)) {
    const size_t i = targets.size();
    inputs.cells(i, 0) = series[day];
    inputs.cells(i, 1) = kDay * i;
    inputs.cells(i, 2) = kDay * day;
    targets.push_back(series[day]);
  }
  CHECK(find_time_column(inputs, targets, false) == 2);
  inputs.kinds[2] = InputKind::kNumber;
  CHECK(!find_time_column(inputs, targets, false));
}

}  // namespace
}  // namespace granulearn
