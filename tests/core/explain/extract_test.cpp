#include "explain/rules/extract.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>

#include "base/random.hpp"
#include "support/sample_table.hpp"

namespace granulearn::rules {
namespace {

/// Two numbers in [0, 10) and one of four categories, as a table. `label` may also change the row.
Table make_rows(size_t count, std::uint64_t seed, int (*label)(std::span<double> row)) {
  std::string csv = "a,b,kind,label\n";
  Random random(seed);
  for (size_t i = 0; i < count; ++i) {
    std::array row{10 * random.uniform(), 10 * random.uniform(),
                   static_cast<double>(random.below(4))};
    const int answer = label(row);
    for (const double cell : {row[0], row[1]}) csv += std::isnan(cell) ? "," : concat({cell, ","});
    csv += concat({"k", row[2], ",c", answer, "\n"});
  }
  return table_of(csv);
}

int corner(std::span<double> row) { return row[0] > 4 && row[2] == 1 ? 1 : 0; }
int disc(std::span<double> row) { return std::hypot(row[0] - 5, row[1] - 5) < 4 ? 1 : 0; }
/// A tenth of the rows beyond 8, chosen by digits that no learner can see.
int risky(std::span<double> row) { return row[0] > 8 && std::fmod(row[1] * 1e6, 10) < 1 ? 1 : 0; }

Classifier fit(const Table& rows, const Classifier::Options& options = {}) {
  return dynamic_cast<Classifier&>(*Classifier::fit(rows, options).finish());
}

Extract without_data(const Classifier& model, const Options& options = {}) {
  return extract(model, {}, {}, options);
}

Extract with_data(const Classifier& model, const Table& rows, const Options& options = {}) {
  return extract(model, examples_of(model.schema(), rows), {}, options);
}

double share_matching(const Extract& list, const Inputs& inputs, std::span<const double> labels) {
  double right = 0;
  for (size_t i = 0; i < labels.size(); ++i) {
    right += list.rules[first_match(list.rules, inputs.cells.row(i))].label == labels[i] ? 1 : 0;
  }
  return right / static_cast<double>(labels.size());
}

double accuracy(const Extract& list, const Classifier& model, const Table& rows) {
  const Examples examples = examples_of(model.schema(), rows);
  return share_matching(list, examples.inputs, examples.targets);
}

double agreement(const Extract& list, const Classifier& model, const Table& rows) {
  const Inputs inputs = model.schema().inputs(rows);
  return share_matching(list, inputs, model.predict(inputs).values);
}

/// The share of the rows to which the list gives class 1.
double flagged(const Extract& list, const Classifier& model, const Table& rows) {
  return share_matching(list, model.schema().inputs(rows), std::vector<double>(rows.rows, 1));
}

TEST_CASE("a concept of one rule comes back as one rule, with or without the rows") {
  const Table rows = make_rows(1500, 1, corner);
  const Classifier model = fit(rows);
  for (const Extract& list : {without_data(model), with_data(model, rows)}) {
    REQUIRE(list.rules.size() == 2);
    CHECK(list.rules[0].conditions.size() == 2);
    CHECK(list.rules[1].conditions.empty());
    CHECK(accuracy(list, model, make_rows(2000, 2, corner)) > 0.99);
  }
}

TEST_CASE("a threshold is one condition, wherever it falls among the bins") {
  const auto half = [](std::span<double> row) { return row[0] > 5 ? 1 : 0; };
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Table rows = make_rows(400, seed, half);
    const Extract list = with_data(fit(rows), rows);
    REQUIRE(list.rules.size() == 2);
    CHECK(list.rules[0].conditions.size() == 1);
  }
}

TEST_CASE("a longer list does better, and none is longer than asked") {
  const Table rows = make_rows(2000, 1, disc);
  const Classifier model = fit(rows);
  double before = 0;
  for (const size_t most : {1, 2, 8}) {
    const Extract list = without_data(model, {.max_rules = most});
    CHECK(list.rules.size() <= most);
    const double now = accuracy(list, model, make_rows(3000, 2, disc));
    CHECK(now > before);
    before = now;
  }
  CHECK(before > 0.94);
}

TEST_CASE("estimates are close to what new rows show") {
  const Table rows = make_rows(2000, 1, disc);
  const Classifier model = fit(rows);
  const Extract list = without_data(model, {.max_rules = 2});
  const Table unseen = make_rows(2000, 2, disc);
  CHECK(list.basis == Extract::Basis::kEstimate);
  CHECK(std::abs(list.agreement - agreement(list, model, unseen)) < 0.04);
  const Extract tested = extract(model, {}, examples_of(model.schema(), unseen), {.max_rules = 2});
  CHECK(tested.agreement == agreement(list, model, unseen));
  CHECK(std::abs(list.rules[0].support - tested.rules[0].support) < 120);
  CHECK(std::abs(list.rules[0].precision - tested.rules[0].precision) < 0.12);
  CHECK(std::abs(list.rules[0].support + list.rules[1].support - 2000) <= 1);
}

TEST_CASE("with data, agreement is counted and a class that the model lacks is an error") {
  const Classifier model = fit(make_rows(800, 1, disc));
  const Table rows =
      make_rows(800, 1, [](std::span<double> row) { return row[0] < 1 ? 2 : disc(row); });
  const Extract list = with_data(model, rows);
  CHECK(list.compared == 800);
  CHECK(list.agreement == agreement(list, model, rows));
  double right = 0;
  for (const Rule& rule : list.rules) right += rule.support * rule.precision;
  CHECK(right == doctest::Approx(800 * accuracy(list, model, rows)));
}

TEST_CASE("each rule names boxes of its label, the most valued first") {
  const Table rows = make_rows(600, 1, disc);
  for (const Preset preset : {Preset::kAuto, Preset::kPaper}) {
    Classifier::Options options;
    options.learner.preset = preset;
    const Classifier model = fit(rows, options);
    for (const Rule& rule : without_data(model).rules) {
      REQUIRE_FALSE(rule.nodes.empty());
      double value = HUGE_VAL;
      for (const size_t index : rule.nodes) {
        const qfam::Node node = model.learner().node(index);
        REQUIRE(node.label == rule.label);
        REQUIRE(node.value <= value);
        value = node.value;
      }
    }
  }
}

TEST_CASE("the model alone shows that a missing cell tells the class") {
  const auto blank = [](std::span<double> row) {
    if (row[1] > 3) return 0;
    row[0] = kMissing;
    row[1] = 3 + (7 * row[1] / 3);
    return 1;
  };
  const Table rows = make_rows(800, 1, blank);
  const Classifier model = fit(rows);
  CHECK(accuracy(without_data(model), model, make_rows(1000, 2, blank)) > 0.99);
}

TEST_CASE("class weights carry over to the list") {
  const Table rows = make_rows(3000, 1, risky);
  const Options plain{.max_rules = 2, .rare_classes = false};
  const Classifier model = fit(rows);
  CHECK(flagged(with_data(model, rows, plain), model, rows) < 0.02);
  const Classifier balanced = fit(rows, {.class_weight = "balanced"});
  CHECK(flagged(with_data(balanced, rows, plain), balanced, rows) > 0.15);
}

TEST_CASE("a class of 2% that the model never answers gets a rule for its risky rows") {
  const Table rows = make_rows(5000, 1, risky);
  const Classifier model = fit(rows);
  const Examples unseen = examples_of(model.schema(), make_rows(5000, 2, risky));
  for (const Examples& data : {Examples(), examples_of(model.schema(), rows)}) {
    const Extract list = extract(model, data, unseen, {});
    CHECK(list.rare == std::vector<size_t>{1});
    double caught = 0;
    double support = 0;
    for (const Rule& rule : list.rules) {
      caught += rule.label == 1 ? rule.support * rule.precision : 0;
      support += rule.label == 1 ? rule.support : 0;
    }
    CHECK(caught > 30);
    CHECK(caught / support > 0.07);
  }
}

TEST_CASE("a rare class that nothing foretells gets no rule") {
  const Table rows = make_rows(
      5000, 1, [](std::span<double> row) { return std::fmod(row[1] * 1e6, 50) < 1 ? 1 : 0; });
  CHECK(with_data(fit(rows), rows).rules.size() == 1);
}

TEST_CASE("degenerate tables give a sound list") {
  const auto one_class = [](std::span<double>) { return 0; };
  const auto same_cells = [](std::span<double> row) {
    const int label = row[0] > 3 ? 1 : 0;
    row[0] = row[2] = 1;
    row[1] = kMissing;
    return label;
  };
  for (const Table& rows :
       {make_rows(1, 1, one_class), make_rows(40, 1, one_class), make_rows(40, 1, same_cells)}) {
    Classifier model{Classifier::Options()};
    model.learn(rows);
    const Extract list = without_data(model);
    REQUIRE(list.rules.size() == 1);
    CHECK(list.agreement == 1);
    CHECK(list.rules[0].support == static_cast<double>(rows.rows));
  }
  const auto huge = [](std::span<double> row) {
    row[0] = (row[0] - 5) * 3e307;
    return row[0] > 0 ? 1 : 0;
  };
  const Table rows = make_rows(300, 1, huge);
  const Classifier model = fit(rows);
  CHECK(accuracy(without_data(model), model, rows) > 0.97);
}

TEST_CASE("a word must stand alone, unless its script has no spaces") {
  CHECK(has_word("a refund, please", "refund"));
  CHECK(has_word("refunds and a refund", "refund"));
  CHECK(has_word("\u201Crefund\u201D", "refund"));
  CHECK(has_word("3\u4E2A", "\u4E2A"));
  for (const char* text : {"refunds", "norefund", "refund2", "refund\u00E9", "\u0436refund", ""}) {
    CHECK_FALSE(has_word(text, "refund"));
  }
}

}  // namespace
}  // namespace granulearn::rules
