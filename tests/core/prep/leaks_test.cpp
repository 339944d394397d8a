#include "prep/leaks.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <functional>

#include "base/random.hpp"

namespace granulearn {
namespace {

using enum Leak::Relation;

/// Normal columns, a target that leans on the first two, and a last column to put a leak in.
struct Suspects {
  Suspects(size_t count, size_t width, std::uint64_t seed = 1)
      : inputs{.kinds = std::vector(width, InputKind::kNumber), .cells = {count, width}},
        last(width - 1),
        random(seed) {
    for (size_t i = 0; i < count; ++i) {
      for (double& cell : inputs.cells.row(i)) cell = 10 + random.normal();
      targets.push_back(inputs.cells(i, 0) + inputs.cells(i, 1) + (0.1 * random.normal()));
    }
  }

  /// Makes the target a class: whether it was above `cut`.
  void classify(double cut) {
    for (double& target : targets) target = target > cut ? 1 : 0;
    are_classes = true;
  }

  /// One cell in a hundred is left wrong.
  std::vector<Leak> leaks_with(InputKind kind, const std::function<double(double)>& of_target) {
    inputs.kinds[last] = kind;
    for (size_t i = 0; i < targets.size(); ++i) {
      inputs.cells(i, last) = of_target(targets[i % 100 == 50 ? i - 1 : i]);
    }
    return leaks();
  }

  [[nodiscard]] std::vector<Leak> leaks() const { return find_leaks(inputs, targets, are_classes); }
  [[nodiscard]] bool is_last_alone(const std::vector<Leak>& found) const {
    return found.size() == 1 && found[0].relation == kAlone && found[0].first == last;
  }

  Inputs inputs;
  size_t last;
  Random random;
  std::vector<double> targets;
  bool are_classes = false;
};

TEST_CASE("a number restated on another scale, with a little noise, or in bands is a leak") {
  for (const size_t count : {60, 5000}) {
    Suspects rows(count, 6);
    const auto noisy = [&](double y) { return y + (0.01 * rows.random.normal()); };
    const auto band = [](double y) { return std::fmod(std::floor(y) * 7, 31); };
    CHECK(rows.is_last_alone(rows.leaks_with(InputKind::kNumber, [](double y) { return 1 / y; })));
    CHECK(rows.is_last_alone(
        rows.leaks_with(InputKind::kNumber, [](double y) { return std::round(y); })));
    CHECK(rows.is_last_alone(rows.leaks_with(InputKind::kNumber, noisy)));
    CHECK(rows.is_last_alone(rows.leaks_with(InputKind::kCategory, band)));
  }
}

TEST_CASE("a class restated as codes, as a range, or by a missing cell is a leak, however rare") {
  for (const double cut : {20.0, 23.0}) {
    Suspects rows(3000, 6);
    rows.classify(cut);
    const auto draw = [&] { return rows.random.uniform(); };
    const auto codes = [&](double y) { return y + (2 * std::floor(3 * draw())); };
    const auto range = [&](double y) { return y + draw(); };
    const auto blank = [&](double y) { return y == 1 ? draw() : kMissing; };
    CHECK(rows.is_last_alone(rows.leaks_with(InputKind::kCategory, codes)));
    CHECK(rows.is_last_alone(rows.leaks_with(InputKind::kNumber, range)));
    CHECK(rows.is_last_alone(rows.leaks_with(InputKind::kDate, blank)));
  }
}

TEST_CASE("two columns that give the target by arithmetic are found, among many, after rounding") {
  for (const Leak::Relation relation : {kSum, kDifference, kProduct, kQuotient}) {
    Suspects rows(200, 300);
    for (size_t i = 0; i < 200; ++i) {
      const double a = rows.inputs.cells(i, 250);
      const double b = rows.inputs.cells(i, 40);
      const std::vector<double> results{a + b, a - b, a * b, a / b};
      rows.targets[i] = std::round(1000 * results[static_cast<size_t>(relation)]) / 1000;
      if (i % 5 == 0) rows.inputs.cells(i, 40) = kMissing;
    }
    const std::vector<Leak> leaks = rows.leaks();
    REQUIRE(leaks.size() == 1);
    CHECK(leaks[0].relation == relation);
    CHECK(leaks[0].first == (relation == kSum || relation == kProduct ? 40 : 250));
    CHECK(leaks[0].first + leaks[0].second == 290);
  }
}

TEST_CASE("strong but honest columns are no leak, in tables of any size") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Suspects rows(2 + (seed * seed), 30, seed);
    const auto close = [&](double y) { return y + (0.4 * rows.random.normal()); };
    CHECK(rows.leaks_with(InputKind::kNumber, close).empty());
    rows.classify(seed % 2 == 0 ? 20 : 22.5);
    CHECK(rows.leaks_with(InputKind::kNumber, close).empty());
  }
}

TEST_CASE("copies of rows, and rows of zeros, do not make every column a leak") {
  Suspects rows(100, 5);
  rows.classify(20);
  std::vector<size_t> chosen = indices(4000);
  std::vector<double> targets(chosen.size());
  for (size_t i = 0; i < chosen.size(); ++i) {
    chosen[i] = i % 100;
    targets[i] = rows.targets[chosen[i]];
  }
  CHECK(find_leaks(rows.inputs.take(chosen), targets, true).empty());

  Suspects idle(2000, 5);
  for (size_t i = 0; i < 1960; ++i) {
    idle.targets[i] = 0;
    for (double& cell : idle.inputs.cells.row(i)) cell = 0;
  }
  CHECK(idle.leaks().empty());
}

}  // namespace
}  // namespace granulearn
