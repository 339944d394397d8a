#include "explain/rules/extract.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "base/random.hpp"

namespace granulearn::rules {
namespace {

using enum InputKind;

struct Rows {
  Inputs inputs;
  std::vector<double> labels;
};

/// Two numbers in [0, 10) and one of four categories. `label` may also change the row.
Rows make_rows(size_t count, std::uint64_t seed, int (*label)(std::span<double> row)) {
  Rows rows{.inputs = {{kNumber, kNumber, kCategory}, {count, 3}}};
  Random random(seed);
  for (size_t i = 0; i < count; ++i) {
    const std::span<double> row = rows.inputs.cells.row(i);
    row[0] = 10 * random.uniform();
    row[1] = 10 * random.uniform();
    row[2] = static_cast<double>(random.below(4));
    rows.labels.push_back(label(row));
  }
  return rows;
}

int corner(std::span<double> row) { return row[0] > 4 && row[2] == 1 ? 1 : 0; }
int disc(std::span<double> row) { return std::hypot(row[0] - 5, row[1] - 5) < 4 ? 1 : 0; }

qfam::Qfam fit(const Rows& rows, const qfam::Options& options = {}) {
  const std::vector<int> labels(rows.labels.begin(), rows.labels.end());
  Notes notes;
  return qfam::Qfam::fit(rows.inputs, labels, options, notes).finish();
}

Extract from_boxes(const qfam::Qfam& model, const Rows& like, const Options& options = {}) {
  return extract(model, {.kinds = like.inputs.kinds}, {}, options);
}

int answer(const Extract& list, std::span<const double> row) {
  return list.rules[first_match(list.rules, row)].label;
}

double accuracy(const Extract& list, const Rows& rows) {
  double right = 0;
  for (size_t i = 0; i < rows.labels.size(); ++i) {
    right += answer(list, rows.inputs.cells.row(i)) == rows.labels[i] ? 1 : 0;
  }
  return right / static_cast<double>(rows.labels.size());
}

double agreement(const Extract& list, const qfam::Qfam& model, Rows rows) {
  const Grid<double> shares = model.probabilities(rows.inputs.cells);
  for (size_t i = 0; i < shares.rows(); ++i) rows.labels[i] = shares(i, 1) > shares(i, 0) ? 1 : 0;
  return accuracy(list, rows);
}

TEST_CASE("a concept of one rule comes back as one rule, with or without the rows") {
  const Rows rows = make_rows(1500, 1, corner);
  const qfam::Qfam model = fit(rows);
  for (const Extract& list :
       {from_boxes(model, rows), extract(model, rows.inputs, rows.labels, {})}) {
    REQUIRE(list.rules.size() == 2);
    CHECK(list.rules[0].conditions.size() == 2);
    CHECK(list.rules[1].conditions.empty());
    CHECK(accuracy(list, make_rows(2000, 2, corner)) > 0.99);
  }
}

TEST_CASE("a threshold is one condition, wherever it falls among the bins") {
  const auto half = [](std::span<double> row) { return row[0] > 5 ? 1 : 0; };
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Rows rows = make_rows(400, seed, half);
    const Extract list = extract(fit(rows), rows.inputs, rows.labels, {});
    REQUIRE(list.rules.size() == 2);
    CHECK(list.rules[0].conditions.size() == 1);
  }
}

TEST_CASE("a longer list does better, and none is longer than asked") {
  const Rows rows = make_rows(2000, 1, disc);
  const qfam::Qfam model = fit(rows);
  double before = 0;
  for (const size_t most : {1, 2, 8}) {
    const Extract list = from_boxes(model, rows, {.max_rules = most});
    CHECK(list.rules.size() <= most);
    const double now = accuracy(list, make_rows(3000, 2, disc));
    CHECK(now > before);
    before = now;
  }
  CHECK(before > 0.94);
}

TEST_CASE("estimates from the boxes are close to what new rows show") {
  const Rows rows = make_rows(2000, 1, disc);
  const qfam::Qfam model = fit(rows);
  const Extract list = from_boxes(model, rows, {.max_rules = 2});
  const Rows unseen = make_rows(2000, 2, disc);
  CHECK(list.compared == 0);
  CHECK(std::abs(list.agreement - agreement(list, model, unseen)) < 0.04);
  double first = 0;
  for (size_t i = 0; i < 2000; ++i)
    first += list.rules[0].holds(unseen.inputs.cells.row(i)) ? 1 : 0;
  CHECK(std::abs(list.rules[0].support - first) < 120);
  CHECK(std::abs(list.rules[0].support + list.rules[1].support - 2000) <= 1);
}

TEST_CASE("with data, agreement is counted and a class that the model lacks is an error") {
  Rows rows = make_rows(800, 1, disc);
  const qfam::Qfam model = fit(rows);
  for (size_t i = 0; i < 80; ++i) rows.labels[i] = kUnseen;
  const Extract list = extract(model, rows.inputs, rows.labels, {});
  CHECK(list.compared == 800);
  CHECK(list.agreement == agreement(list, model, rows));
  double right = 0;
  for (const Rule& rule : list.rules) right += rule.support * rule.precision;
  CHECK(right == doctest::Approx(800 * accuracy(list, rows)));
}

TEST_CASE("each rule names boxes of its label, the most valued first") {
  const Rows rows = make_rows(600, 1, disc);
  for (const Preset preset : {Preset::kAuto, Preset::kPaper}) {
    qfam::Options options;
    options.preset = preset;
    const qfam::Qfam model = fit(rows, options);
    for (const Rule& rule : from_boxes(model, rows).rules) {
      REQUIRE_FALSE(rule.nodes.empty());
      double value = HUGE_VAL;
      for (const size_t index : rule.nodes) {
        const qfam::Node node = model.node(index);
        REQUIRE(node.label == rule.label);
        REQUIRE(node.value <= value);
        value = node.value;
      }
    }
  }
}

TEST_CASE("the boxes alone show that a missing cell tells the class") {
  const auto blank = [](std::span<double> row) {
    if (row[1] > 3) return 0;
    row[0] = kMissing;
    row[1] = 3 + (7 * row[1] / 3);
    return 1;
  };
  const Rows rows = make_rows(800, 1, blank);
  CHECK(accuracy(from_boxes(fit(rows), rows), make_rows(1000, 2, blank)) > 0.99);
}

TEST_CASE("class weights carry over to the list") {
  const auto rare = [](std::span<double> row) {
    // A third of the rows beyond 8, chosen by digits that no learner can see.
    return row[0] > 8 && std::fmod(row[1] * 1e6, 3) < 1 ? 1 : 0;
  };
  const Rows rows = make_rows(3000, 1, rare);
  qfam::Qfam model = fit(rows);
  const auto found = [&] {
    const Extract list = extract(model, rows.inputs, rows.labels, {.max_rules = 2});
    double count = 0;
    for (size_t i = 0; i < 3000; ++i) count += answer(list, rows.inputs.cells.row(i));
    return count;
  };
  CHECK(found() < 200);
  model.set_class_weights({.balanced = true});
  CHECK(found() > 500);
}

TEST_CASE("degenerate tables give a sound list") {
  const auto one_class = [](std::span<double>) { return 0; };
  const auto same_cells = [](std::span<double> row) {
    const int label = row[0] > 3 ? 1 : 0;
    row[0] = row[2] = 1;
    row[1] = kMissing;
    return label;
  };
  for (const Rows& rows :
       {make_rows(1, 1, one_class), make_rows(40, 1, one_class), make_rows(40, 1, same_cells)}) {
    const Extract list = from_boxes(fit(rows), rows);
    REQUIRE(list.rules.size() == 1);
    CHECK(list.agreement == 1);
    CHECK(list.rules[0].support == static_cast<double>(rows.labels.size()));
  }
  const auto huge = [](std::span<double> row) {
    row[0] = (row[0] - 5) * 3e307;
    return row[0] > 0 ? 1 : 0;
  };
  const Rows rows = make_rows(300, 1, huge);
  CHECK(accuracy(from_boxes(fit(rows), rows), rows) > 0.97);
}

}  // namespace
}  // namespace granulearn::rules
