#include "explain/contributions/shapley.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"
#include "prep/population/census.hpp"

namespace granulearn::shapley {
namespace {

constexpr size_t kWidth = 20;
using Formula = double (*)(std::span<const double> x);

/// Columns 0 and 1 go together, 2 is skewed, 3 is a category, and the rest are uniform.
Inputs make_rows(size_t count) {
  Inputs rows{std::vector(kWidth, InputKind::kNumber), {count, kWidth}};
  rows.kinds[3] = InputKind::kCategory;
  Random random(1);
  for (size_t i = 0; i < count; ++i) {
    const std::span<double> x = rows.cells.row(i);
    for (double& cell : x) cell = (2 * random.uniform()) - 1;
    x[1] = x[0] + (0.3 * x[1]);
    x[2] = random.exponential();
    x[3] = static_cast<double>(random.below(3));
  }
  return rows;
}

/// The definition: the mean step of each column, over paths from the rows themselves.
std::vector<double> sampled_values(Formula formula, Row row, const Inputs& rows) {
  std::vector<double> values(kWidth);
  Random random(2);
  for (size_t i = 0; i < rows.rows(); ++i) {
    std::vector<double> x(rows.cells.row(i).begin(), rows.cells.row(i).end());
    for (const size_t j : random.permutation(kWidth)) {
      const double before = formula(x);
      x[j] = row[j];
      values[j] += (formula(x) - before) / static_cast<double>(rows.rows());
    }
  }
  return values;
}

double cosine(std::span<const double> a, std::span<const double> b) {
  double ab = 0;
  double aa = 0;
  double bb = 0;
  for (size_t j = 0; j < a.size(); ++j) {
    ab += a[j] * b[j];
    aa += a[j] * a[j];
    bb += b[j] * b[j];
  }
  return ab / std::sqrt(aa * bb);
}

/// The mean cosine over 20 rows, whose values must add up and cost under 80 predictions each.
double agreement(Formula formula, bool probability) {
  const Inputs rows = make_rows(2000);
  Random random(3);
  std::vector<double> targets;
  for (size_t i = 0; i < rows.rows(); ++i) {
    const double answer = formula(rows.cells.row(i));
    targets.push_back(probability ? static_cast<double>(random.uniform() < answer) : answer);
  }
  Players players;
  for (size_t j = 0; j < kWidth; ++j) players.push_back({j});
  size_t predictions = 0;
  Estimator estimator(Census(rows, targets, probability).population(rows.kinds), players,
                      [&](const Inputs& inputs) {
                        Grid<double> answers(inputs.rows(), 1);
                        for (size_t i = 0; i < inputs.rows(); ++i, ++predictions) {
                          answers(i, 0) = formula(inputs.cells.row(i));
                        }
                        return answers;
                      });
  std::vector<double> cosines;
  for (size_t i = 0; i < 20; ++i) {
    predictions = 0;
    std::vector<double> values(kWidth);
    const double answer = formula(rows.cells.row(i));
    const double base = estimator.explain(rows.row(i), 0, answer, values);
    CHECK(base + sum(values) == doctest::Approx(answer).epsilon(1e-12));
    CHECK(predictions < 80);
    cosines.push_back(cosine(values, sampled_values(formula, rows.row(i), rows)));
  }
  return mean(cosines);
}

TEST_CASE("the values of a sum are its terms, less their means") {
  const Formula all = [](std::span<const double> x) { return 1000 + sum(x) + (3 * x[4] * x[4]); };
  CHECK(agreement(all, false) > 0.99);
}

TEST_CASE("columns that act only together share the credit") {
  const Formula pairs = [](std::span<const double> x) {
    return (4 * x[4] * x[5]) + (x[3] == 1 ? 2 * x[0] : 0) + (0.3 * x[6]);
  };
  CHECK(agreement(pairs, false) > 0.95);
  const Formula product = [](std::span<const double> x) {
    return 50 * exponential((0.5 * (x[0] + x[4] - x[5])) + (0.3 * x[3]) + (0.2 * x[2]));
  };
  CHECK(agreement(product, false) > 0.98);
}

TEST_CASE("a probability is shared out as sampling would share it, of a rare class too") {
  const Formula common = [](std::span<const double> x) {
    return logistic((2 * (x[0] + x[1])) - x[2] + (3 * x[4] * x[5]) + x[3] + x[7] - x[8]);
  };
  CHECK(agreement(common, true) > 0.97);
  const Formula rare = [](std::span<const double> x) {
    return logistic((2 * x[0]) + (0.7 * x[2]) - (2 * x[4]) + x[5] - 6);
  };
  CHECK(agreement(rare, true) > 0.95);
}

}  // namespace
}  // namespace granulearn::shapley
