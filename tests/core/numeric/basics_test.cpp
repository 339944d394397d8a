#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.hpp"
#include "numeric/adam.hpp"
#include "numeric/bins.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

TEST_CASE("exp and log agree with the standard library to their stated precision") {
  Random random(1);
  const Exponential vector_exp(-80);
  for (int trial = 0; trial < 2000; ++trial) {
    const double x = 600 * (random.uniform() - 0.5);
    CHECK(std::abs((exponential(x) / std::exp(x)) - 1) < 1e-13);
    CHECK(std::abs(logarithm(std::exp(x)) - x) < 1e-13);
    const auto small = static_cast<float>(x / 30);
    CHECK(std::abs((vector_exp(lanes::splat(small))[0] / std::exp(double{small})) - 1) < 4e-6);
  }
  CHECK(exponential(0) == 1);
  CHECK(logarithm(1) == 0);
  CHECK(vector_exp(lanes::splat(-81))[0] == 0);
}

TEST_CASE("keys are ordered as a stable sort orders them, with NaN last") {
  constexpr std::array kOdd = {0.0, -0.0, 5e-324, -5e-324, 1e308, HUGE_VAL, -HUGE_VAL, double{NAN}};
  Random random(3);
  for (const size_t count : {0U, 1U, 20U, 49U, 3000U}) {
    for (const double grain : {1.0, 1e-9}) {
      std::vector<double> keys(count);
      for (double& key : keys) {
        key = random.below(5) == 0 ? kOdd[random.below(kOdd.size())]
                                   : grain * std::round(9 * random.normal() / grain);
      }
      std::vector<size_t> expected = indices(count);
      std::ranges::stable_sort(expected, [&](size_t a, size_t b) {
        return keys[a] < keys[b] || (std::isnan(keys[b]) && !std::isnan(keys[a]));
      });
      CHECK(order_of(keys) == expected);
    }
  }
}

TEST_CASE("bins keep equal values together and hold their least number of rows") {
  Random random(2);
  std::vector<double> values(1000);
  for (double& value : values) value = random.below(2) == 0 ? 0 : std::round(50 * random.normal());
  values = sorted(values);
  const std::vector<size_t> starts = bin_starts(values, 32, 3);
  CHECK(starts.size() < 32);
  CHECK(starts.size() > 20);
  std::vector<double> edges;
  size_t last = 0;
  for (const size_t start : starts) {
    CHECK(values[start - 1] < values[start]);
    CHECK(start - std::exchange(last, start) >= 3);
    edges.push_back(values[start - 1]);
  }
  for (const double value : values) {
    CHECK(bin_of(edges, value) == std::ranges::lower_bound(edges, value) - edges.begin());
  }
}

TEST_CASE("Adam's first step has size 1, whatever the size of the gradient") {
  for (const float gradient : {1e-3F, -50.0F}) {
    Adam adam(0.9F, 0.999F);
    float first = 0;
    float second = 0;
    adam.next_step();
    CHECK(adam.direction(gradient, first, second) == doctest::Approx(gradient > 0 ? 1 : -1));
  }
}

}  // namespace
}  // namespace granulearn
