#include "eval/validation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/spread.hpp"
#include "eval/bootstrap.hpp"

namespace granulearn {
namespace {

Outcomes test_labelled(const Model& model, const Table& table, Truth& truth) {
  const Inputs inputs = model.schema().inputs(table);
  truth = truth_of(model.schema(), table);
  const std::vector<size_t> rows = truth.labelled();
  return test(model, inputs.take(rows), truth, rows).finish();
}

/// What every report holds about one set of predictions.
Task<> add_details(const Outcomes& outcomes, const Truth& truth, Value& report) {
  report.at("rows") = outcomes.size();
  report.at("skipped") =
      std::ranges::count_if(truth.targets, [](double y) { return std::isnan(y); });
  co_await add_class_details(outcomes, truth, report);
}

Value columns_of(Outcomes outcomes) {
  return object({{"row", Value::Numbers(outcomes.rows.begin(), outcomes.rows.end())},
                 {"actual", std::move(outcomes.actual)},
                 {"predicted", std::move(outcomes.predicted.values)},
                 {"probabilities", std::move(outcomes.predicted.probabilities).release()}});
}

/// Held-out predictions, split by split, and what is needed to report on them.
struct HeldOut {
  const Truth& truth;
  std::vector<Outcomes> outcomes;
  size_t folds;
  std::function<std::vector<size_t>(size_t split)> training_rows;
  std::function<std::vector<size_t>(size_t most)> buckets;
  std::uint32_t seed;
};

Task<Value> report_on(const HeldOut& held, const Notes& notes) {
  const Scorer scorer(held.truth);
  const std::vector<size_t> bucket_of = held.buckets(most_buckets(scorer));
  Grid<double> ours(most_buckets(scorer), scorer.tally_size());
  Grid<double> trivial = ours;
  Value report;
  Value::List folds;
  for (size_t split = 0; split < held.outcomes.size(); ++split) {
    co_await Progress{0};
    const Outcomes& fold = held.outcomes[split];
    const std::vector<size_t> training = held.training_rows(split);
    const Outcomes guessed = baseline(held.truth, training, fold.rows);
    co_await scorer.add(guessed, bucket_of, trivial, false).during(0, 0);

    Value scores = scorer.named_scores(co_await scorer.tally(fold).during(0, 0));
    scores.at("repeat") = split / held.folds;
    scores.at("fold") = split % held.folds;
    scores.at("trainRows") = training.size();
    scores.at("testRows") = fold.size();
    folds.push_back(std::move(scores));
  }
  for (size_t first = 0; first < held.outcomes.size(); first += held.folds) {
    Outcomes repeat = merge(held.truth, std::span(held.outcomes).subspan(first, held.folds));
    co_await scorer.add(repeat, bucket_of, ours).during(0, 0.3);
    if (first > 0) continue;
    co_await add_details(repeat, held.truth, report).during(0.3, 0.4);
    report.at("predictions") = columns_of(std::move(repeat));
  }
  Value metrics = co_await estimates(scorer, ours, held.seed).during(0.4, 0.7);
  Value trivial_metrics = co_await estimates(scorer, trivial, held.seed).during(0.7, 1);
  report.at("metrics") = std::move(metrics);
  report.at("baseline") = std::move(trivial_metrics);
  report.at("folds") = std::move(folds);
  report.at("notes") = to_value(notes);
  co_return report;
}

void note_small_classes(const Truth& truth, Notes& notes) {
  std::vector<size_t> counts(truth.classes.size());
  if (counts.empty()) return;
  for (const size_t row : truth.labelled()) ++counts[static_cast<size_t>(truth.targets[row])];
  const auto first = std::ranges::find(counts, 1);
  if (first == counts.end()) return;
  add_note(notes, "single_row_class",
           {"A class with one row, such as ", truth.classes[first - counts.begin()].describe(),
            ", is never learned and tested at once, so that row counts as an error."});
}

}  // namespace

Value evaluate(const Model& model, const Table& table) {
  Truth truth;
  const Outcomes outcomes = test_labelled(model, table, truth);
  const Scorer scorer(truth);
  Value report = scorer.named_scores(scorer.tally(outcomes).finish());
  add_details(outcomes, truth, report).finish();
  return report;
}

Task<Value> validate(const Model& model, const Table& table) {
  Truth truth;
  HeldOut held{.truth = truth, .folds = 1, .seed = LearnerOptions().seed};
  held.outcomes.push_back(test_labelled(model, table, truth));
  held.training_rows = [&](size_t) { return truth.labelled(); };
  held.buckets = [&](size_t most) {
    std::vector<size_t> bucket_of = Random(held.seed).permutation(table.rows);
    for (size_t& bucket : bucket_of) bucket %= most;
    return bucket_of;
  };
  const Notes none;
  Value report = co_await report_on(held, none);
  report.at("folds") = Value::List();
  co_return report;
}

Task<Value> cross_validate(Table table, Recipe recipe, ValidationOptions options, Notes notes) {
  if (options.label_noise > 0 && recipe.target_kind() != TargetKind::kClass) {
    fail(Code::kInvalidOption, {"Option \"labelNoise\" is for Qfam: Iim has no labels to change."});
  }
  Folds work = Folds::prepare(std::move(table), std::move(recipe), options.split);
  work.label_noise = options.label_noise;
  const Splits& splits = work.splits;
  if (!options.split.holdout && splits.folds() < options.split.folds) {
    add_note(notes, "fewer_folds",
             {"There are too few rows or groups for ", options.split.folds, " folds, so ",
              splits.folds(), " were used."});
  }
  note_small_classes(work.truth, notes);

  std::vector<Folds::Result> results = co_await spread(work, splits.count()).during(0, 0.97);
  notes.insert(notes.end(), results[0].notes.begin(), results[0].notes.end());
  HeldOut held{.truth = work.truth, .folds = splits.folds(), .seed = work.recipe.learner().seed};
  held.training_rows = [&](size_t split) { return splits.at(split).train; };
  held.buckets = [&](size_t most) { return splits.buckets(most); };
  for (Folds::Result& result : results) held.outcomes.push_back(std::move(result.outcomes));
  co_return co_await report_on(held, notes).during(0.97, 1);
}

}  // namespace granulearn
