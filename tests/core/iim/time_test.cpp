#include <doctest/doctest.h>

#include "iim/problems.hpp"

namespace granulearn::iim {
namespace {

/// One row a day, with the date and a uniform input.
Problem days(size_t from, size_t to, const std::function<double(double day, double x)>& truth,
             double noise) {
  Problem problem = generate(to - from, 2, [](Cells) { return 0; }, noise, from + 1);
  problem.inputs.kinds[0] = InputKind::kDate;
  for (size_t i = 0; i < to - from; ++i) {
    const auto day = static_cast<double>(from + i);
    problem.inputs.cells(i, 0) = (19000 + day) * kDay;
    problem.targets[i] += truth(day, problem.inputs.cells(i, 1));
  }
  return problem;
}

double season(double day) { return std::sin(2 * std::numbers::pi * day / 365.25); }

TEST_CASE("a trend is told from the seasons, and followed for a year") {
  const auto truth = [](double day, double x) {
    return 50 + (0.05 * day) + (20 * season(day)) + (8 * x);
  };
  const Iim model = fit(days(0, 1100, truth, 2));
  const Problem future = days(1100, 1465, truth, 2);
  CHECK(rmse(model, future) < 2.6);
  CHECK(covered(model, future) > 0.85);
}

TEST_CASE("steady growth compounds") {
  const auto truth = [](double day, double x) { return 10 * std::exp(day / 300) * (1 + x); };
  const Problem future = days(600, 750, truth, 1);
  CHECK(rmse(fit(days(0, 600, truth, 1)), future) < 6);
}

TEST_CASE("what one year cannot tell about the next shows as width") {
  const auto truth = [](double day, double) {
    return 100 + (0.1 * day) + (50 * std::pow(std::sin(std::numbers::pi * day / 365), 2));
  };
  const Problem year = days(0, 365, truth, 0);
  const Iim model = fit(year);
  CHECK(rmse(model, year) < 0.3);
  CHECK(covered(model, days(365, 500, truth, 0)) > 0.9);
}

TEST_CASE("a date does not make the future worse, be it idle, a hump or a step") {
  for (const auto& level : std::vector<std::function<double(double)>>{
           [](double) { return 0; }, [](double day) { return day > 200 && day < 300 ? 3 : 0; },
           [](double day) { return day > 350 ? 3 : 0; }}) {
    const auto truth = [&](double day, double x) { return level(day) + std::sin(6 * x); };
    Problem past = days(0, 500, truth, 0.5);
    const Problem future = days(500, 700, truth, 0.5);
    const Iim dated = fit(past);
    for (size_t i = 0; i < 500; ++i) past.inputs.cells(i, 0) = kMissing;
    CHECK(rmse(dated, future) < 1.05 * rmse(fit(past), future));
    CHECK(covered(dated, future) > 0.8);
  }
}

}  // namespace
}  // namespace granulearn::iim
