#include "eval/folds.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"
#include "eval/data_check.hpp"

namespace granulearn {
namespace {

/// For each training row, the row whose label it is taught: its own, or for a `share` of them a row
/// of another class, each of which is equally likely.
std::vector<size_t> noisy_label_rows(const Truth& truth, std::vector<size_t> rows, double share,
                                     Random random) {
  std::vector<int> place(truth.classes.size(), -1);
  std::vector<size_t> examples;
  for (const size_t row : rows) {
    int& known = place[static_cast<size_t>(truth.targets[row])];
    if (known >= 0) continue;
    known = static_cast<int>(examples.size());
    examples.push_back(row);
  }
  if (examples.size() < 2) return rows;
  const auto count = static_cast<size_t>(std::round(share * static_cast<double>(rows.size())));
  for (const size_t i : random.sample(rows.size(), count)) {
    const size_t own = place[static_cast<size_t>(truth.targets[rows[i]])];
    rows[i] = examples[(own + 1 + random.below(examples.size() - 1)) % examples.size()];
  }
  return rows;
}

/// Takes the classes that `rows` lack out of "classWeight". A fit refuses a weight for a class that
/// it does not meet, as a misspelling, and a fold may well lack a small class.
void drop_weights_of_absent_classes(Recipe& recipe, const Truth& truth,
                                    std::span<const size_t> rows) {
  const Fields fields = recipe.fields();
  const auto option = std::ranges::find(fields, "classWeight", &Field::name);
  if (option == fields.end()) return;
  Value given = option->get(option->member);
  if (!given.is<Value::Object>()) return;
  const std::vector<double> counts = truth.class_counts(rows);
  Value kept = Value::Object();
  for (const auto& [label, weight] : given.as<Value::Object>()) {
    const size_t place =
        std::ranges::find(truth.classes, label, &Value::text) - truth.classes.begin();
    if (place == counts.size() || counts[place] > 0) kept.at(label) = weight;
  }
  option->put(option->member, kept);
}

}  // namespace

Task<Folds> Folds::prepare(Table table, Recipe recipe, SplitOptions options, Notes& notes) {
  SchemaOptions& columns = recipe.schema();
  const Schema target = Schema::of_target(table, columns, recipe.target_kind());
  columns.target = target.options().target;
  Truth truth = truth_of(target, table);
  const auto& [group_by, order_by] = options.columns;
  if (const auto& key = group_by ? group_by : order_by) {
    const std::string_view option = group_by ? "groupBy" : "orderBy";
    const std::string& name = table.columns[table.find(*key, option)].name;
    if (name == columns.target) {
      fail(
          Code::kInvalidOption,
          {"The rows cannot be split by ", in_quotes(name), ", which is the target."},
          {.option = option, .column = name, .advice = "Set \"target\" to the column to predict."});
    }
    if (group_by) columns.ignore.push_back(name);
  }

  DataCheck check = co_await check_data(table, recipe, options.columns);
  for (Note& note : check.notes) notes.push_back(std::move(note));
  Splits splits(table, truth, std::move(check.copies), options, recipe.learner().seed);
  if (!truth.classes.empty()) {
    // Fewer rows of the same classes could pass for a continuous number, or for free text.
    Column& labels = table.columns[table.find(columns.target.value_or(""), "target")];
    labels.spell_numbers(table.rows);
    labels.type = ColumnType::kCategory;
  }
  co_return Folds{.table = std::move(table),
                  .recipe = std::move(recipe),
                  .truth = std::move(truth),
                  .splits = std::move(splits)};
}

Folds Folds::within(std::span<const size_t> rows, const SplitOptions& options) const {
  Folds inner = *this;
  std::ranges::fill(inner.truth.targets, kMissing);
  for (const size_t row : rows) inner.truth.targets[row] = truth.targets[row];
  inner.splits = Splits(table, inner.truth, splits.copies(), options, recipe.learner().seed);
  return inner;
}

Task<std::unique_ptr<Model>> Folds::fit(Recipe variant, std::span<const size_t> rows,
                                        size_t split) const {
  if (rows.size() < 2) {
    fail(Code::kTooFewRows, {"A split leaves fewer than two rows to train on. Validation needs at "
                             "least 3 different rows with a target."});
  }
  Table training = table.take(rows);
  if (label_noise > 0) {
    const size_t target = table.find(variant.schema().target.value_or(""), "target");
    const Random random(variant.learner().seed, ~std::uint64_t{split});
    training.columns[target] = table.columns[target].take(
        noisy_label_rows(truth, {rows.begin(), rows.end()}, label_noise, random));
  }
  drop_weights_of_absent_classes(variant, truth, rows);
  co_await Progress{0};
  co_return co_await variant.fit(training);
}

Task<Folds::Result> Folds::run(const Recipe& variant, size_t split) const {
  const Split rows = splits.at(split);
  const bool inspects = importance && split < splits.folds();
  const double fitted = inspects ? 0.5 : 0.9;
  const std::unique_ptr<Model> model = co_await fit(variant, rows.train, split).during(0, fitted);
  const Table test = table.take(rows.test);
  const Inputs inputs = model->schema().inputs(test);
  Result result{.notes = model->notes()};
  result.outcomes =
      co_await outcomes_of(*model, inputs, truth, rows.test).during(fitted, fitted + 0.1);
  if (inspects) {
    ImportanceOptions options;
    options.sample.budget /= splits.folds();
    const std::vector<double> targets = model->schema().targets(test);
    result.importances = co_await importances_of(*model, inputs, targets, options).during(0.6, 1);
  }
  co_return result;
}

}  // namespace granulearn
