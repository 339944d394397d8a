#include <doctest/doctest.h>

#include <cmath>
#include <set>

#include "iim/rules/cfcm.hpp"
#include "iim/rules/contexts.hpp"

namespace granulearn::iim {
namespace {

std::vector<double> normal_errors(double shift) {
  Random random(1);
  std::vector<double> errors(500);
  for (double& error : errors) error = shift + random.normal();
  return errors;
}

TEST_CASE("memberships of the contexts sum to 1, even when peaks coincide") {
  for (const auto& errors :
       {normal_errors(0), std::vector<double>{0, 0, 0, 0, 1}, std::vector<double>{2}}) {
    for (size_t count = 1; count <= 8; ++count) {
      const Contexts contexts(errors, count);
      for (const double error : {-9.0, -0.7, 0.0, 0.1, 1.0, 2.0, 9.0}) {
        double sum = 0;
        for (size_t t = 0; t < count; ++t) {
          CHECK(contexts.membership(t, error) >= 0);
          sum += contexts.membership(t, error);
        }
        CHECK(sum == doctest::Approx(1));
      }
    }
  }
}

TEST_CASE("contexts are named by the sign and size of their errors") {
  const Contexts five(normal_errors(0), 5);
  CHECK(five.name(0) == "large negative error");
  CHECK(five.name(1) == "small negative error");
  CHECK(five.name(2) == "near-zero error");
  CHECK(five.name(4) == "large positive error");
  CHECK(Contexts(normal_errors(9), 3).name(0) == "small positive error");
  for (size_t count = 1; count <= 32; ++count) {
    const Contexts contexts(normal_errors(0.3), count);
    std::set<std::string> names;
    for (size_t t = 0; t < count; ++t) names.insert(contexts.name(t));
    CHECK(names.size() == count);
  }
}

TEST_CASE("the centres are a fixed point of Eq. 3 and Eq. 4") {
  Random random(2);
  Grid<float> points(101, 2);
  std::vector<float> weights(points.rows());
  for (size_t k = 0; k < points.rows(); ++k) {
    for (float& cell : points.row(k))
      cell = static_cast<float>((3.0 * static_cast<double>(k % 3)) + random.normal());
    weights[k] = static_cast<float>(std::max(random.uniform() - 0.2, 0.0));
  }
  for (const double m : {1.5, 2.0, 2.7}) {
    const Grid<float> v =
        cluster_context(points, weights, {.clusters = 3, .fuzzifier = m}, random).finish().centres;
    const auto distance = [&](size_t k, size_t i) {
      return std::hypot(points(k, 0) - v(i, 0), points(k, 1) - v(i, 1));
    };
    for (size_t i = 0; i < 3; ++i) {
      double mass = 0;
      double moment = 0;
      for (size_t k = 0; k < points.rows(); ++k) {
        double sum = 0;
        for (size_t j = 0; j < 3; ++j)
          sum += std::pow(distance(k, i) / distance(k, j), 2 / (m - 1));
        mass += std::pow(weights[k] / sum, m);
        moment += std::pow(weights[k] / sum, m) * points(k, 0);
      }
      CHECK(v(i, 0) == doctest::Approx(moment / mass).epsilon(1e-3));
    }
  }
}

TEST_CASE("an empty context with fewer distinct rows than clusters puts its centres on the rows") {
  Grid<float> points(6, 1, 2);
  points(0, 0) = 5;
  Random random(3);
  const Clusters found =
      cluster_context(points, std::vector<float>(6), {.clusters = 4}, random).finish();
  std::set<long> places;
  for (size_t i = 0; i < 4; ++i) places.insert(std::lround(1000 * found.centres(i, 0)));
  CHECK(places == std::set<long>{2000, 5000});
}

}  // namespace
}  // namespace granulearn::iim
