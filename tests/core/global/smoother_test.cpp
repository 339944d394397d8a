#include "global/fit/smoother.hpp"

#include <doctest/doctest.h>

#include <Eigen/Cholesky>
#include <cmath>

#include "base/random.hpp"

namespace granulearn::global {
namespace {

TEST_CASE("the one-pass smoother gives the posterior mean of its Gaussian process") {
  constexpr int kBins = 12;
  Curve curve{.cycle = Cycle::kDay, .edges = std::vector<double>(kBins - 1)};  // So, no slope.
  curve.counts.resize(kBins + 1);
  std::vector<double> positions = {0};
  Table sums(kBins + 1, 2);
  Eigen::VectorXd means(kBins);
  Eigen::VectorXd rows(kBins);
  Random random(1);
  for (int b = 0; b < kBins; ++b) {
    positions.push_back(positions.back() + (0.15 * random.uniform()));
    rows[b] = sums.row(b + 1)[1] = static_cast<float>(50 + random.below(200));
    const double mean = (3 * std::sin(b / 3.0)) + (b % 2);
    means[b] = (sums.row(b + 1)[0] = static_cast<float>(rows[b] * mean)) / rows[b];
  }
  Smoothing smoothing;
  const Table zeros(kBins + 1, 1);
  Smoothed found;
  for (int sweep = 0; sweep < 3; ++sweep)
    found = smooth(curve, zeros, positions, sums, 1, 1, smoothing);
  REQUIRE(smoothing.walk > 0);

  Eigen::MatrixXd prior(kBins, kBins);
  for (int a = 0; a < kBins; ++a) {
    for (int b = 0; b < kBins; ++b) {
      prior(a, b) =
          1e6 + (smoothing.walk * positions[std::min(a, b) + 1]) + (a == b ? smoothing.nugget : 0);
    }
  }
  Eigen::MatrixXd noisy = prior;
  noisy.diagonal() += rows.cwiseInverse();
  const Eigen::VectorXd expected = prior * noisy.ldlt().solve(means);
  for (int b = 0; b < kBins; ++b) {
    CHECK(std::abs(found.curve.row(b + 1)[0] + found.levels[0] - expected[b]) < 1e-5);
  }
}

}  // namespace
}  // namespace granulearn::global
