#include <doctest/doctest.h>

#include <cmath>

#include "base/random.hpp"
#include "iim/rules/rule_set.hpp"

namespace granulearn::iim {
namespace {

constexpr size_t kRows = 13;

struct Case {
  RuleSet set;
  Grid<float> x{kRows, 5};

  Case(Local kind, size_t rules) : set(kind, {4, 0, 2}, rules) {
    Random random(rules);
    for (size_t i = 0; i < kRows; ++i) {
      for (float& cell : x.row(i)) cell = static_cast<float>(random.normal());
    }
    for (size_t row = 0; row < set.parameters.rows(); ++row) {
      if (row == set.log_weight_row() && kind != Local::kAnfn) continue;
      for (size_t r = 0; r < rules; ++r)
        set.parameters(row, r) = static_cast<float>(0.6 * random.normal());
    }
  }

  /// Eq. 3 with Eq. 5, Eq. 7 or Eq. 9, transcribed.
  [[nodiscard]] double output(size_t i) const {
    double sum = 0;
    double total = 0;
    for (size_t r = 0; r < set.size(); ++r) {
      double distance = 0;
      double conclusion = set.parameters(set.offset_row(), r);
      for (size_t j = 0; j < set.inputs.size(); ++j) {
        const double t = double{x(i, set.inputs[j])} - set.at(RuleSet::kCentre, j, r);
        distance += std::pow(t * set.at(RuleSet::kSharpness, j, r), 2);
        conclusion += t * set.at(RuleSet::kSlope, j, r);
      }
      const double weight = set.kind == Local::kLinguistic
                                ? 1 / distance
                                : std::exp(set.parameters(set.log_weight_row(), r) - distance);
      sum += weight * conclusion;
      total += weight;
    }
    return set.kind == Local::kRbf ? sum : sum / total;
  }

  /// Half the squared error, for targets of 1.
  [[nodiscard]] double loss() const {
    double sum = 0;
    for (size_t i = 0; i < kRows; ++i) sum += std::pow(output(i) - 1, 2) / 2;
    return sum;
  }

  [[nodiscard]] Firing fired() const {
    Firing firing;
    fire(set, x, indices(kRows), firing);
    return firing;
  }
};

TEST_CASE("the kernel gives the paper's equations") {
  for (const Local kind : {Local::kLinguistic, Local::kRbf, Local::kAnfn}) {
    for (const size_t rules : {1U, 8U, 19U}) {
      const Case example(kind, rules);
      const Firing firing = example.fired();
      for (size_t i = 0; i < kRows; ++i)
        CHECK(firing.outputs[i] == doctest::Approx(example.output(i)).epsilon(2e-5));
    }
  }
}

TEST_CASE("gradients agree with finite differences") {
  for (const Local kind : {Local::kRbf, Local::kAnfn}) {
    for (const size_t rules : {3U, 11U}) {
      Case example(kind, rules);
      Firing firing = example.fired();
      std::vector<float> errors = firing.outputs;
      for (float& error : errors) error -= 1;
      Grid<float> gradient = example.set.parameters;
      differentiate(example.set, firing, errors, gradient);
      for (size_t row = 0; row < gradient.rows(); ++row) {
        for (size_t r = 0; r < rules; ++r) {
          constexpr float kStep = 1.0F / 1024;
          float& parameter = example.set.parameters(row, r);
          const float kept = parameter;
          parameter = kept + kStep;
          const double above = example.loss();
          parameter = kept - kStep;
          const double below = example.loss();
          parameter = kept;
          CHECK(gradient(row, r) == doctest::Approx((above - below) / (2 * kStep)).epsilon(1e-3));
        }
        for (size_t r = rules; r < gradient.columns(); ++r) CHECK(gradient(row, r) == 0);
      }
    }
  }
}

TEST_CASE("a row far from every rule, or right on a centre, goes to the nearest rule") {
  for (const Local kind : {Local::kLinguistic, Local::kAnfn}) {
    RuleSet set(kind, {0}, 2);
    set.at(RuleSet::kCentre, 0, 1) = 1;
    set.at(RuleSet::kSharpness, 0, 0) = set.at(RuleSet::kSharpness, 0, 1) = 50;
    set.parameters(set.offset_row(), 1) = 7;
    Firing firing;
    fire(set, Grid<float>(1, 1, kind == Local::kAnfn ? 100 : 1), {{0}}, firing);
    CHECK(firing.outputs[0] == doctest::Approx(7));
  }
}

}  // namespace
}  // namespace granulearn::iim
