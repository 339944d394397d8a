#include <doctest/doctest.h>

#include "iim/problems.hpp"
#include "support/errors.hpp"

namespace granulearn::iim {
namespace {

Problem flat(size_t rows, size_t columns, std::uint64_t seed) {
  return generate(rows, columns, [](Cells) { return 0; }, 0.1, seed);
}

/// Rewrites each row, and adds what `change` returns to its target.
Problem shaped(Problem problem, std::vector<InputKind> kinds,
               const std::function<double(std::span<double>)>& change) {
  problem.inputs.kinds = std::move(kinds);
  for (size_t i = 0; i < problem.targets.size(); ++i)
    problem.targets[i] += change(problem.inputs.cells.row(i));
  return problem;
}

constexpr InputKind kNumber = InputKind::kNumber;
constexpr InputKind kCategory = InputKind::kCategory;

TEST_CASE("one wild input or target is left out, and costs the other rows nothing") {
  const Problem clean = generate(300, 5, friedman, 1, 1);
  const Problem test = generate(1000, 5, friedman, 1, 2);
  const double expected = rmse(fit(clean), test);
  for (const double wild : {1e7, -1e308}) {
    for (const bool in_target : {false, true}) {
      Problem spoilt = clean;
      (in_target ? spoilt.targets[7] : spoilt.inputs.cells(7, 3)) = wild;
      Notes notes;
      CHECK(rmse(fit(spoilt, {}, &notes), test) < 1.1 * expected);
      REQUIRE(notes.size() == 1);
      CHECK(notes[0].code == "outlier_rows");
    }
  }
}

TEST_CASE("a rare kind of row with a far larger target is learned") {
  const auto rare = [](std::span<double> x) {
    x[0] = x[0] < 0.01 ? 1 : 0;
    return 100 * x[0];
  };
  CHECK(rmse(fit(shaped(flat(900, 2, 1), {kCategory, kNumber}, rare)),
             shaped(flat(900, 2, 2), {kCategory, kNumber}, rare)) < 0.2);
}

TEST_CASE("a small group of far rows with far larger targets is learned under the log link") {
  Problem problem = flat(1000, 1, 1);
  for (size_t i = 0; i < 1000; ++i) {
    const double amount = 25 + (25 * std::sin(i));
    problem.inputs.cells(i, 0) = i % 100 == 0 ? 5000 + amount : amount;
    problem.targets[i] = i % 100 == 0 ? 10000 : 2 * amount;
  }
  const Iim model = fit(problem);
  CHECK(model.predict({{{5025.0}}}) == doctest::Approx(10000).epsilon(0.04));
  CHECK(model.predict({{{20.0}}}) == doctest::Approx(40).epsilon(0.1));
}

TEST_CASE("the units of a column or of the target make no difference") {
  const Problem train = generate(150, 5, friedman, 1, 1);
  const double expected = fit(train).predict(train.inputs.row(0));
  for (const double unit : {0x1p-985, 0x1p985}) {
    Problem scaled = train;
    for (size_t i = 0; i < 150; ++i) {
      scaled.inputs.cells(i, 0) /= unit;
      scaled.targets[i] *= unit;
    }
    CHECK(fit(scaled).predict(scaled.inputs.row(0)) / unit ==
          doctest::Approx(expected).epsilon(0.01));
  }
}

TEST_CASE("targets that are too large to add up, are refused") {
  Problem huge = flat(20, 2, 1);
  std::ranges::fill(huge.targets, 1e308);
  CHECK(failure_of([&] { return fit(huge); }).starts_with("invalid_data"));
}

TEST_CASE("degenerate tables give finite models that can be saved, in every variant") {
  std::vector<Problem> tables{flat(2, 1, 1), flat(3, 40, 1), flat(9, 3, 1), flat(12, 2, 1),
                              flat(12, 2, 1)};
  std::ranges::fill(tables[2].targets, 4.5);
  for (size_t i = 0; i < 12; ++i) {
    std::ranges::fill(tables[3].inputs.cells.row(i), kMissing);
    std::ranges::fill(tables[4].inputs.cells.row(i), i < 11 ? 1.0 : 2.0);
  }
  tables.push_back(flat(1, 2, 1));
  for (const Problem& table : tables) {
    for (const Options& options : variants(Global::kQuadratic)) {
      CHECK(rmse(from_bytes<Iim>(to_bytes(fit(table, options))), table) < 0.2);
    }
  }
  CHECK(rmse(fit(tables[2]), tables[2]) == 0);
}

TEST_CASE("predictions far outside the training rows stay near the targets' range") {
  // Heavy tails and nearly equal columns, so that most of the box around the rows is empty.
  const Problem train =
      shaped(flat(600, 3, 1), {kNumber, kNumber, kNumber}, [](std::span<double> x) {
        const double target = std::sin(9 * x[0]) + x[2];
        x[1] = x[0] + (0.01 * x[1]);
        x[2] = 1 / (1.001 - x[2]);
        return target;
      });
  for (const Options& options : variants(Global::kQuadratic)) {
    const Iim model = fit(train, options);
    for (unsigned corner = 0; corner < 8; ++corner) {
      const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? 1e308 : -1e308; };
      const std::vector<double> row{side(1), side(2), side(4)};
      CHECK(std::abs(model.predict({row})) < 7);
    }
  }
}

TEST_CASE("a thousand categories are learned at a bounded width, and a useless thousand ignored") {
  const auto by_category = [](std::span<double> x) {
    for (double& cell : x) cell = std::floor(1000 * cell);
    return std::sin(x[0]);
  };
  const Iim model = fit(shaped(flat(8000, 2, 1), {kCategory, kCategory}, by_category));
  CHECK(model.features.size() < 70);
  CHECK(rmse(model, shaped(flat(2000, 2, 2), {kCategory, kCategory}, by_category)) < 0.15);
  CHECK(std::abs(model.predict({{{kUnseen, kMissing}}})) < 0.5);
}

TEST_CASE("being missing can be what matters") {
  const auto gaps = [](std::span<double> x) {
    if (x[1] > 0.2) return x[0];
    x[0] = kMissing;
    x[1] = 0.2 + (4 * x[1]);
    return 5.0;
  };
  CHECK(rmse(fit(shaped(flat(300, 2, 1), {kNumber, kNumber}, gaps)),
             shaped(flat(300, 2, 2), {kNumber, kNumber}, gaps)) < 0.12);
}

TEST_CASE("dates give a trend, the time of year and the day of the week") {
  const auto calendar = [](std::span<double> x) {
    const double day = 19000 + std::floor(1500 * x[0]);
    const double trend = x[0];
    x[0] = day * kDay;
    return trend + std::sin(2 * std::numbers::pi * day / 365.25) + (std::fmod(day, 7) == 3 ? 1 : 0);
  };
  CHECK(rmse(fit(shaped(flat(900, 1, 1), {InputKind::kDate}, calendar)),
             shaped(flat(900, 1, 2), {InputKind::kDate}, calendar)) < 0.13);
}

}  // namespace
}  // namespace granulearn::iim
