#include <doctest/doctest.h>

#include <algorithm>

#include "iim/folds.hpp"
#include "iim/problems.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

TEST_CASE("intervals cover the share that they promise") {
  const Problem train = generate(2500, 5, friedman, 1, 1);
  const Problem test = generate(4000, 5, friedman, 1, 2);
  for (const Options& options :
       {Options(), variant(Preset::kPaper, Global::kLinear, Local::kLinguistic)}) {
    const Iim model = fit(train, options);
    for (const double coverage : {0.5, 0.9, 0.99})
      CHECK(std::abs(covered(model, test, coverage) - coverage) < 0.04);
  }
}

TEST_CASE("intervals stay honest with more columns than rows, and unbounded with too few rows") {
  const auto truth = [](Cells x) { return x[0]; };
  const Problem test = generate(300, 150, truth, 1, 99);
  double sum = 0;
  for (size_t seed = 0; seed < 8; ++seed)
    sum += covered(fit(generate(30, 150, truth, 1, seed)), test, 0.9);
  CHECK(sum / 8 > 0.85);

  const Iim tiny = fit(generate(5, 1, truth, 1, 1));
  CHECK(std::isfinite(tiny.interval(test.inputs.row(0), 0.8).upper));
  CHECK(std::isinf(tiny.interval(test.inputs.row(0), 0.9).upper));
}

TEST_CASE("intervals follow noise that goes by a column which the mean ignores") {
  const auto draw = [](Cells x, Random& random) {
    return (4 * x[0]) + ((0.1 + x[1]) * random.normal());
  };
  const Iim model = fit(drawn(4000, 3, draw, 1));
  const Problem test = drawn(6000, 3, draw, 2);
  CHECK(std::abs(covered(model, test, 0.9, [](Cells x) { return x[1] < 0.2; }) - 0.9) < 0.06);
  CHECK(std::abs(covered(model, test, 0.9, [](Cells x) { return x[1] > 0.8; }) - 0.9) < 0.06);
}

TEST_CASE(
    "a multiplicative target gets lopsided intervals that hold at both ends, and totals add up") {
  const auto draw = [](Cells x, Random& random) {
    return std::exp((3 * x[0]) + x[1] + (0.6 * random.normal()));
  };
  const Iim model = fit(drawn(4000, 3, draw, 1));
  const Problem test = drawn(8000, 3, draw, 2);
  CHECK(model.target.link == Link::kLog);
  CHECK(std::abs(covered(model, test, 0.9, [](Cells x) { return x[0] < 0.15; }) - 0.9) < 0.05);
  CHECK(std::abs(covered(model, test, 0.9, [](Cells x) { return x[0] > 0.85; }) - 0.9) < 0.05);
  const double middle = model.predict(test.inputs.row(0));
  const auto [lower, upper] = model.interval(test.inputs.row(0), 0.9);
  CHECK(upper - middle > 1.3 * (middle - lower));
  CHECK(sum(predictions(model, test)) / sum(test.targets) == doctest::Approx(1).epsilon(0.02));
}

TEST_CASE(
    "no prediction or bound is impossible for a target that is mostly zero, a count or a share") {
  struct Nature {
    std::function<double(Cells, Random&)> draw;
    double most;
    bool whole;
  };
  const std::vector<Nature> natures = {
      {[](Cells x, Random&) { return std::max(0.0, x[0] - 0.6) * x[1] * 30; }, HUGE_VAL, false},
      {[](Cells x, Random& r) { return std::floor(9 * x[0] * r.exponential()); }, HUGE_VAL, true},
      {[](Cells x, Random& r) { return logistic((9 * (x[0] - 0.5)) + r.normal()); }, 1, false},
      {[](Cells x, Random& r) { return std::clamp(std::round((6 * x[0]) + r.normal()), 1.0, 5.0); },
       5, true}};
  for (const auto& [draw, most, whole] : natures) {
    const Iim model = fit(drawn(600, 2, draw, 1));
    const Problem test = drawn(500, 2, draw, 2);
    CHECK(covered(model, test) > 0.85);
    for (size_t i = 0; i < 500; ++i) {
      const double prediction = model.predict(test.inputs.row(i));
      const auto [lower, upper] = model.interval(test.inputs.row(i), 0.9);
      REQUIRE((0 <= lower && lower <= prediction && prediction <= upper && upper <= most));
      if (whole) REQUIRE(lower + upper == std::floor(lower) + std::floor(upper));
    }
  }
}

TEST_CASE("intervals widen beyond the training rows, and in a gap between them") {
  Problem line = generate(100, 1, [](Cells) { return 0; }, 0, 1);
  for (size_t i = 0; i < 100; ++i) line.targets[i] = 2 * (line.inputs.cells(i, 0) = 1.0 + i);
  const Iim model = fit(line);
  CHECK(model.predict({{{50.5}}}) == doctest::Approx(101).epsilon(1e-3));
  CHECK(model.interval({{{1000.0}}}, 0.9).upper > 2000);
  CHECK(model.interval({{{50.5}}}, 0.9).upper < 103);

  Problem diagonal = generate(500, 2, [](Cells x) { return 2 * x[0]; }, 0.05, 1);
  for (size_t i = 0; i < 500; ++i) {
    diagonal.inputs.cells(i, 1) = diagonal.inputs.cells(i, 0) + (0.1 * diagonal.inputs.cells(i, 1));
    diagonal.targets[i] += 2 * diagonal.inputs.cells(i, 1) - 2;
  }
  const Iim along = fit(diagonal);
  const auto width = [&](double a, double b) {
    const auto [lower, upper] = along.interval({{{a, b}}}, 0.9);
    return upper - lower;
  };
  CHECK(width(0.1, 0.9) > 3 * width(0.5, 0.55));
}

TEST_CASE("five copies of every row do not narrow the intervals") {
  const Problem once = generate(300, 5, friedman, 1, 1);
  std::vector<size_t> rows;
  Problem copied;
  for (size_t i = 0; i < 1500; ++i) {
    rows.push_back(i % 300);
    copied.targets.push_back(once.targets[i % 300]);
  }
  copied.inputs = once.inputs.take(rows);
  CHECK(covered(fit(copied), generate(2000, 5, friedman, 1, 2)) > 0.85);
}

TEST_CASE("a fold gives each row one role, which its copies share, and no row calibrates twice") {
  for (const size_t distinct : {2U, 7U, 300U, 2500U, 9000U}) {
    std::vector<size_t> originals = indices(distinct);
    for (size_t i = 0; i < distinct; ++i) originals.push_back(i);
    std::vector<int> calibrations(2 * distinct);
    for (const Fold& fold : make_folds(originals, distinct, {}, true)) {
      std::vector<int> roles(2 * distinct);
      for (const size_t row : fold.training) roles[row] += 1;
      for (const size_t row : fold.validation) roles[row] += 10;
      for (const size_t row : fold.calibration) roles[row] += 100, ++calibrations[row];
      CHECK(std::ranges::all_of(roles,
                                [](int role) { return role == 1 || role == 10 || role == 100; }));
      CHECK(std::equal(roles.begin(), roles.begin() + distinct, roles.begin() + distinct));
      CHECK_FALSE(fold.training.empty());
    }
    CHECK(std::ranges::max(calibrations) == 1);
  }
}

}  // namespace
}  // namespace granulearn::iim
