#include "eval/folds.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"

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

}  // namespace

Folds Folds::prepare(Table table, Recipe recipe, const SplitOptions& options) {
  SchemaOptions& columns = recipe.schema();
  const Schema target = Schema::of_target(table, columns, recipe.target_kind());
  columns.target = target.options().target;
  Truth truth = truth_of(target, table);
  Splits splits(table, truth, options, recipe.learner().seed);
  const auto& [group_by, order_by] = options.columns;
  if (const auto& key = group_by ? group_by : order_by) {
    const std::string_view option = group_by ? "groupBy" : "orderBy";
    const std::string& name = table.columns[table.find(*key, option)].name;
    if (name == columns.target) {
      fail(Code::kInvalidOption,
           {"Option \"", option, "\" names ", in_quotes(name),
            ", which is the target. Set \"target\" to the column to predict."});
    }
    if (group_by) columns.ignore.push_back(name);
  }
  return {.table = std::move(table),
          .recipe = std::move(recipe),
          .truth = std::move(truth),
          .splits = std::move(splits)};
}

Task<Folds::Result> Folds::run(const Recipe& variant, size_t split) const {
  const Split rows = splits.at(split);
  if (rows.train.size() < 2) {
    fail(Code::kTooFewRows, {"A split leaves only one row to train on, and a model needs two. "
                             "Validation needs at least 3 rows with a target."});
  }
  co_await Progress{0};
  Table training = table.take(rows.train);
  if (label_noise > 0) {
    const size_t target = table.find(variant.schema().target.value_or(""), "target");
    const Random random(variant.learner().seed, ~std::uint64_t{split});
    Table relabelled = table.take(noisy_label_rows(truth, rows.train, label_noise, random));
    training.columns[target] = std::move(relabelled.columns[target]);
  }
  co_await Progress{0};
  const std::unique_ptr<Model> model = co_await variant.fit(training).during(0, 0.9);
  training = {};
  const Inputs inputs = model->schema().inputs(table.take(rows.test));
  Result result{.notes = model->notes()};
  result.outcomes = co_await test(*model, inputs, truth, rows.test).during(0.9, 1);
  co_return result;
}

}  // namespace granulearn
