#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "numeric/statistics.hpp"
#include "prep/population/census.hpp"

namespace granulearn {
namespace {

using enum InputKind;

struct People {
  Inputs inputs;
  std::vector<double> labels;
};

/// Two numbers that go together, a category, and a text with a name that no other row has. One row
/// in fifty is of class 1, and lies far out.
People make_rows(size_t count) {
  People rows{.inputs = {{kNumber, kNumber, kCategory, kText}, {count, 4}}};
  Random random(1);
  for (size_t i = 0; i < count; ++i) {
    const bool rare = i % 50 == 0;
    const std::span<double> row = rows.inputs.cells.row(i);
    row[0] = random.normal() + (rare ? 10 : 0);
    row[1] = i % 10 == 3 ? kMissing : row[0] + (0.1 * random.normal());
    row[2] = static_cast<double>(random.below(3));
    row[3] = static_cast<double>(i);
    rows.inputs.texts.push_back(concat({rare ? "urgent" : "calm", " name", i}));
    rows.labels.push_back(rare ? 1 : 0);
  }
  return rows;
}

Census streamed(const People& rows, size_t from, Census census = {}) {
  for (size_t i = from; i < rows.labels.size(); ++i) {
    census.observe(rows.inputs.row(i), rows.inputs.kinds, rows.labels[i], true);
  }
  return census;
}

Bytes published(Census census, std::span<const InputKind> kinds) {
  (void)census.population(kinds);
  Archive archive(Archive::Keep::kPublic);
  archive(census);
  return archive.take();
}

TEST_CASE("rows drawn from a population are like those that it was made of") {
  const People rows = make_rows(3000);
  const Census half(rows.inputs.take(indices(1500)), std::span(rows.labels).first(1500), true);
  for (const Census& census :
       {Census(rows.inputs, rows.labels, true), streamed(rows, 0), streamed(rows, 1500, half)}) {
    const Population& population = census.population(rows.inputs.kinds);
    CHECK(population.rows() == doctest::Approx(3000));
    Random random(2);
    const SyntheticRows drawn = population.draw(4000, true, random);
    double rare = 0;
    double missing = 0;
    std::vector<double> gaps;
    for (size_t i = 0; i < drawn.weights.size(); ++i) {
      const Row row = drawn.inputs.row(i);
      rare += drawn.targets[i] * drawn.weights[i];
      missing += std::isnan(row[1]) ? drawn.weights[i] : 0;
      gaps.push_back(std::abs(row[0] - row[1]));
      if (drawn.targets[i] == 1) REQUIRE(row.text(3) == "urgent ");
    }
    CHECK(rare == doctest::Approx(60));
    CHECK(std::abs(missing - 300) < 100);
    // It would be 0.95 if the columns were drawn apart.
    CHECK(median(gaps) < 0.6);
  }
}

TEST_CASE("a published population holds no row's number, and no word of one row") {
  const People rows = make_rows(200);
  for (const Census& census : {Census(rows.inputs, rows.labels, true), streamed(rows, 0)}) {
    const Bytes file = published(census, rows.inputs.kinds);
    const std::string text(file.begin(), file.end());
    CHECK(text.find("calm") != std::string::npos);
    CHECK(text.find("name") == std::string::npos);
    for (size_t i = 0; i < rows.labels.size(); ++i) {
      REQUIRE(std::ranges::search(file, to_bytes(rows.inputs.cells(i, 0))).empty());
    }
    CHECK(from_bytes<Census>(file).fits(rows.inputs.kinds, 2));
    CHECK_FALSE(from_bytes<Census>(file).fits(rows.inputs.kinds, 1));
  }
}

TEST_CASE("a class of two rows has no group") {
  const People rows = make_rows(100);
  const Census census(rows.inputs, rows.labels, true);
  for (const Population::Group& group : census.population(rows.inputs.kinds).groups) {
    CHECK(group.target == 0);
  }
}

TEST_CASE("one row that is taught many times is not a group") {
  const People rows = make_rows(100);
  Census census(rows.inputs, rows.labels, true);
  const std::vector<double> cells{1.2345, 6.789, 0, kMissing};
  for (int i = 0; i < 200; ++i) census.observe({cells}, rows.inputs.kinds, 2, true);
  const Bytes file = published(census, rows.inputs.kinds);
  CHECK(std::ranges::search(file, to_bytes(cells[1])).empty());
  CHECK(census.population(rows.inputs.kinds).groups.back().target < 2);
}

TEST_CASE("a census goes on exactly from its whole state, whenever it was asked") {
  const People rows = make_rows(2000);
  const People start = make_rows(900);
  const Census paused = streamed(start, 0);
  (void)paused.population(rows.inputs.kinds);
  CHECK(published(streamed(rows, 900, from_bytes<Census>(to_bytes(paused))), rows.inputs.kinds) ==
        published(streamed(rows, 0), rows.inputs.kinds));
}

}  // namespace
}  // namespace granulearn
