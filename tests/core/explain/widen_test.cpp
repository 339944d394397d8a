#include "explain/rules/widen.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>

namespace granulearn::rules {
namespace {

constexpr std::array kKinds{InputKind::kNumber, InputKind::kCategory, InputKind::kNumber};

/// A number from 0 to 19, one of `levels` categories and noise, each missing at times.
Evidence evidence_with(size_t levels) {
  Evidence evidence{.kinds = {kKinds.begin(), kKinds.end()}, .cells = {2000, 3}};
  Random random(levels);
  for (size_t i = 0; i < evidence.cells.rows(); ++i) {
    const std::span<double> row = evidence.cells.row(i);
    row[0] = static_cast<double>(random.below(20));
    row[1] = static_cast<double>(random.below(levels + 1)) + kUnseen;
    row[2] = random.normal();
    if (random.below(5) == 0) row[random.below(3)] = kMissing;
  }
  return evidence;
}

/// The rule that the widener finds when just the points of `truth` gain.
Rule recovered(const Rule& truth) {
  const Evidence evidence = evidence_with(5);
  const Bins bins(evidence);
  std::vector<Stake> stakes(evidence.cells.rows());
  for (std::uint32_t i = 0; i < evidence.cells.rows(); ++i) {
    stakes[i] = {i, truth.holds(evidence.cells.row(i)) ? 1.0F : -1.0F};
  }
  std::vector<Test> tests;
  Widener(bins).improve(tests, stakes, 0.1F);
  Rule found;
  for (const size_t column : {0, 1, 2}) {
    for (const Test& test : tests) {
      if (test.column == column) found.conditions.push_back(bins.condition(test));
    }
  }
  return found;
}

TEST_CASE("every form of condition is found exactly, and noise is left out") {
  const std::vector<std::vector<Condition>> truths{
      {{.input = 0, .at_most = 6}},
      {{.input = 0, .above = 4, .at_most = 11, .or_missing = true}},
      {{.input = 0, .only = true, .or_missing = true}},
      {{.input = 0}},
      {{.input = 0, .above = 9}, {.input = 1, .levels = {1, 3}, .only = true}},
      {{.input = 1, .levels = {2}, .or_missing = true}},
  };
  for (const std::vector<Condition>& conditions : truths) {
    const Rule truth{.conditions = conditions};
    CHECK(to_bytes(recovered(truth)) == to_bytes(truth));
  }
}

TEST_CASE("a test on bins and its condition hold for the same points") {
  for (const size_t levels : {3, 200}) {
    const Evidence evidence = evidence_with(levels);
    const Bins bins(evidence);
    Random random(2);
    for (int round = 0; round < 40; ++round) {
      std::vector<Stake> stakes(evidence.cells.rows());
      for (std::uint32_t i = 0; i < evidence.cells.rows(); ++i) {
        stakes[i] = {i, static_cast<float>(random.normal())};
      }
      std::vector<Test> tests;
      Widener(bins).improve(tests, stakes, 1);
      REQUIRE_FALSE(tests.empty());
      size_t differing = 0;
      for (const Test& test : tests) {
        const Condition condition = bins.condition(test);
        for (size_t i = 0; i < evidence.cells.rows(); ++i) {
          differing += condition.holds(evidence.cells(i, condition.input)) != bins.passes(test, i);
        }
      }
      REQUIRE(differing == 0);
    }
  }
}

}  // namespace
}  // namespace granulearn::rules
