#include "numeric/ridge.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "base/grid.hpp"
#include "base/random.hpp"

namespace granulearn {
namespace {

struct System {
  Grid<double> x;
  std::vector<float> y;

  [[nodiscard]] RidgeFit solve(std::optional<double> strength) const {
    const Design design{x.columns(), [&](size_t i, std::span<double> out) {
                          std::ranges::copy(x.row(i), out.begin());
                        }};
    return fit_ridge(design, y, strength, true).finish();
  }
  [[nodiscard]] double error(size_t i, const RidgeFit& fit) const {
    double left = y[i];
    for (size_t k = 0; k < x.columns(); ++k) left -= x(i, k) * fit.weights[k];
    return left;
  }
};

/// The last column repeats the first, so that least squares alone has no answer.
System collinear(size_t rows, size_t terms, double noise) {
  Random random(rows, terms);
  System system{Grid<double>(rows, terms), {}};
  for (size_t i = 0; i < rows; ++i) {
    for (double& cell : system.x.row(i)) cell = random.normal();
    system.x(i, terms - 1) = system.x(i, 0);
    system.y.push_back(static_cast<float>(system.x(i, 0) + (noise * random.normal())));
  }
  return system;
}

TEST_CASE("a ridge solve meets its normal equations, whatever the shape") {
  for (const size_t rows : {1U, 3U, 64U, 150U}) {
    for (const size_t terms : {1U, 2U, 7U, 33U}) {
      const System system = collinear(rows, terms, 1);
      const RidgeFit fit = system.solve(0.5);
      for (size_t k = 0; k < terms; ++k) {
        double pull = 0;
        for (size_t i = 0; i < rows; ++i) pull += system.x(i, k) * system.error(i, fit);
        CHECK(pull == doctest::Approx(0.5 * fit.weights[k]).epsilon(1e-9));
      }
    }
  }
}

TEST_CASE("the reported error is that of refitting without each row") {
  for (const size_t terms : {6U, 21U, 50U}) {
    const System system = collinear(21, terms, 1);
    double sum = 0;
    for (size_t left_out = 0; left_out < 21; ++left_out) {
      System rest = system;
      std::ranges::fill(rest.x.row(left_out), 0.0);
      sum += std::pow(system.error(left_out, rest.solve(2)), 2);
    }
    CHECK(system.solve(2).error == doctest::Approx(sum / 21).epsilon(1e-9));
  }
}

TEST_CASE("noisier targets are given a stronger ridge") {
  CHECK(collinear(60, 20, 0).solve({}).strength < 1e-4);
  CHECK(collinear(60, 20, 3).solve({}).strength > 10);
}

TEST_CASE("a ridge of 0 shares a weight between equal columns") {
  const RidgeFit fit = collinear(50, 3, 0).solve(0);
  CHECK(fit.weights[0] == doctest::Approx(0.5).epsilon(1e-4));
  CHECK(fit.weights[2] == doctest::Approx(0.5).epsilon(1e-4));
}

}  // namespace
}  // namespace granulearn
