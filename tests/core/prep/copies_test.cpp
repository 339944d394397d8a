#include "prep/copies.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "base/random.hpp"

namespace granulearn {
namespace {

/// Random rows whose columns have so many levels each. The class follows from the first column.
struct Rows {
  Rows(size_t count, const std::vector<size_t>& levels, std::uint64_t seed = 1)
      : inputs{.kinds = std::vector(levels.size(), InputKind::kNumber),
               .cells = {count, levels.size()}} {
    Random random(seed);
    for (size_t i = 0; i < count; ++i) {
      for (size_t j = 0; j < levels.size(); ++j) inputs.cells(i, j) = random.below(levels[j]);
      targets.push_back(static_cast<size_t>(inputs.cells(i, 0)) % 2);
    }
  }

  /// The copies in a table of these rows.
  [[nodiscard]] Copies copies_in(const std::vector<size_t>& chosen) const {
    std::vector<double> taken(chosen.size());
    for (size_t i = 0; i < chosen.size(); ++i) taken[i] = targets[chosen[i]];
    return find_copies(inputs.take(chosen), taken);
  }

  Inputs inputs;
  std::vector<double> targets;
};

std::vector<size_t> repeated(size_t rows, size_t times) {
  std::vector<size_t> chosen = indices(rows * times);
  for (size_t& row : chosen) row %= rows;
  return chosen;
}

TEST_CASE("rows drawn again at random follow their first appearance, gaps and all") {
  Rows rows(300, {1000, 1000, 50, 50, 3});
  for (size_t i = 0; i < 300; i += 7) rows.inputs.cells(i, 2) = kMissing;
  CHECK(find_copies(rows.inputs, rows.targets).count == 0);

  Random random(2);
  std::vector<size_t> chosen(600);
  for (size_t& row : chosen) row = random.below(300);
  const Copies copies = rows.copies_in(chosen);
  for (size_t i = 0; i < chosen.size(); ++i) {
    CHECK(chosen.begin() + copies.original(i) == std::ranges::find(chosen, chosen[i]));
  }
}

TEST_CASE("a few rows that are oversampled are copies") {
  std::vector<size_t> chosen = indices(2000);
  for (const size_t row : repeated(10, 30)) chosen.push_back(row);
  CHECK(Rows(2000, {10'000, 10'000, 10'000}).copies_in(chosen).count == 300);
}

TEST_CASE("rows that match in a few small columns are not copies") {
  const std::vector<std::vector<size_t>> tables{
      {3, 4}, {2, 3, 4, 5}, {200, 3, 3}, {100}, std::vector<size_t>(12, 2), {10, 10, 10, 10}};
  for (const auto& levels : tables) {
    for (const size_t count : {40, 300, 5000}) {
      const Rows rows(count, levels, count);
      CHECK(find_copies(rows.inputs, rows.targets).count <= 1);
    }
  }
}

TEST_CASE("columns that restate each other do not make chance matches into copies") {
  Rows rows(1000, {20, 1, 1, 1, 4, 3});
  for (size_t i = 0; i < 1000; ++i) {
    for (size_t j = 1; j < 4; ++j) rows.inputs.cells(i, j) = rows.inputs.cells(i, 0) * j;
  }
  CHECK(find_copies(rows.inputs, rows.targets).count == 0);
}

TEST_CASE("a table given three times has its own rows as originals, chance matches included") {
  const Copies copies = Rows(400, {4, 4, 3, 3}).copies_in(repeated(400, 3));
  for (size_t i = 0; i < 1200; ++i) CHECK(copies.original(i) == i % 400);
}

TEST_CASE("the replicates of a small balanced experiment are not copies") {
  Rows rows(24, {1, 1});
  for (size_t i = 0; i < 24; ++i) {
    rows.inputs.cells(i, 0) = i % 4;
    rows.inputs.cells(i, 1) = i % 6 + (i < 12 ? 0 : 6);
  }
  CHECK(rows.copies_in(repeated(24, 10)).count == 0);
}

TEST_CASE("one very common row is a kind of case, not a copy") {
  std::vector<size_t> chosen = indices(1000);
  chosen.resize(1400, 0);
  CHECK(Rows(1000, {1000, 1000, 1000}).copies_in(chosen).count == 0);
}

TEST_CASE("texts are compared by what they say, and a long one needs no other evidence") {
  Rows rows(50, {1});
  rows.inputs.kinds = {InputKind::kText};
  for (size_t i = 0; i < 50; ++i) {
    rows.inputs.cells(i, 0) = i;
    rows.inputs.texts.push_back(std::string(i + 1, 'a'));
  }
  std::vector<size_t> chosen = indices(50);
  chosen.insert(chosen.end(), {3, 49});
  const Copies copies = rows.copies_in(chosen);
  CHECK(copies.original(50) == 50);
  CHECK(copies.original(51) == 49);
}

}  // namespace
}  // namespace granulearn
