#include "eval/validation.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/spread.hpp"
#include "model/leak_notes.hpp"

namespace granulearn {
namespace {

/// Adds the evaluation and the intervals to a report that has its predictions. `guesses` are the
/// baseline's for the same rows, and `bucket_of` says which rows the bootstrap keeps together.
Task<Validation> completed(Validation report, Truth truth, std::vector<Outcomes> guesses,
                           std::vector<size_t> bucket_of, std::uint32_t seed) {
  const Scorer scorer(truth);
  report.evaluation = co_await evaluation_of(report.predictions, truth).during(0, 0.3);
  Grid<double> ours(most_buckets(scorer), scorer.tally_size());
  Grid<double> trivial = ours;
  co_await scorer.add(report.predictions, bucket_of, ours).during(0.3, 0.4);
  // Split by split: the guesses of different splits would rank rows by their fold.
  for (const Outcomes& split : guesses) co_await scorer.add(split, bucket_of, trivial).during(0, 0);
  report.metrics = co_await estimates(scorer, ours, seed).during(0.4, 0.7);
  report.baseline = co_await estimates(scorer, trivial, seed).during(0.7, 1);
  co_return report;
}

/// The rows of `first`, and then those of `second`.
Inputs joined(const Inputs& first, const Inputs& second) {
  Inputs both{.kinds = second.kinds,
              .cells = {first.rows() + second.rows(), second.kinds.size()},
              .texts = first.texts};
  for (size_t i = 0; i < second.texts.size(); ++i) both.texts.push_back(second.texts[i]);
  std::copy_n(first.cells.data(), first.rows() * first.kinds.size(), both.cells.data());
  for (size_t i = 0; i < second.rows(); ++i) {
    for (size_t j = 0; j < both.kinds.size(); ++j) {
      const size_t offset = both.kinds[j] == InputKind::kText ? first.texts.size() : 0;
      both.cells(first.rows() + i, j) = second.cells(i, j) + static_cast<double>(offset);
    }
  }
  return both;
}

/// Takes the copies of training rows out of `rows`.
void drop_seen_rows(const Examples& training, const Schema& schema, const Table& table,
                    const Inputs& inputs, std::vector<size_t>& rows, Notes& notes) {
  const size_t trained = training.targets.size();
  std::vector<double> targets = training.targets;
  for (const double target : schema.targets(table)) targets.push_back(target);
  const Copies copies = find_copies(joined(training.inputs, inputs), targets);
  const size_t total = rows.size();
  const size_t seen =
      std::erase_if(rows, [&](size_t row) { return copies.original(trained + row) < trained; });
  // The last tenth would be the rows that are too ordinary to be recognized as copies.
  if (10 * rows.size() <= total) {
    fail(Code::kInvalidData,
         {seen, " of the ", total,
          " test rows are among the training rows. Test on rows that the model has not learned."},
         {.option = "training"});
  }
  if (seen == 0) return;
  add_note(
      notes, "seen_rows",
      {"The model has learned ", seen, " of the ", total, " test rows, so they are not scored."},
      {.option = "training"});
}

void note_small_classes(const Truth& truth, Notes& notes) {
  const std::vector<double> counts = truth.class_counts(truth.labelled());
  const auto first = std::ranges::find(counts, 1);
  if (first == counts.end()) return;
  add_note(notes, "single_row_class",
           {"A class with one row, such as ", truth.classes[first - counts.begin()].describe(),
            ", is never learned and tested at once, so that row counts as an error."});
}

}  // namespace

Evaluation evaluate(const Model& model, const Table& table) {
  const Inputs inputs = model.schema().inputs(table);
  const Truth truth = truth_of(model.schema(), table);
  const std::vector<size_t> rows = truth.labelled();
  return evaluation_of(outcomes_of(model, inputs.take(rows), truth, rows).finish(), truth).finish();
}

Task<Validation> validate(const Model& model, const Table& table, const Table* training) {
  const Schema& schema = model.schema();
  const Inputs inputs = schema.inputs(table);
  Truth truth = truth_of(schema, table);
  std::vector<size_t> rows = truth.labelled();
  Validation report{.notes = model.notes()};
  std::erase_if(report.notes, [](const Note& note) { return note.code != kLeakNote; });
  if (training != nullptr) {
    drop_seen_rows(examples_of(schema, *training), schema, table, inputs, rows, report.notes);
  }
  report.predictions = outcomes_of(model, inputs.take(rows), truth, rows).finish();
  std::vector<Outcomes> guesses;
  guesses.push_back(baseline(truth, rows, rows));

  // A test row and its copies are one case, and narrow the interval no more than one would.
  const std::uint32_t seed = LearnerOptions().seed;
  const Copies copies = find_copies(inputs, truth.targets);
  const size_t buckets = most_buckets(Scorer(truth));
  std::vector<size_t> bucket_of = Random(seed).permutation(table.rows);
  for (size_t row = 0; row < table.rows; ++row) {
    bucket_of[row] = bucket_of[copies.original(row)] % buckets;
  }
  return completed(std::move(report), std::move(truth), std::move(guesses), std::move(bucket_of),
                   seed);
}

Task<Validation> cross_validate(Table table, Recipe recipe, ValidationOptions options,
                                Notes notes) {
  if (options.label_noise > 0 && recipe.target_kind() != TargetKind::kClass) {
    fail(Code::kInvalidOption, {"Option \"labelNoise\" is for Qfam: Iim has no labels to change."},
         {.option = "labelNoise"});
  }
  Folds folds = co_await Folds::prepare(std::move(table), std::move(recipe), options.split, notes)
                    .during(0, 0.01);
  folds.label_noise = options.label_noise;
  folds.importance = options.importance;
  co_return co_await cross_validate(folds, options.split, std::move(notes)).during(0.01, 1);
}

Task<Validation> cross_validate(const Folds& folds, SplitOptions options, Notes notes) {
  const Splits& splits = folds.splits;
  if (!options.holdout && splits.folds() < options.folds) {
    add_note(notes, "fewer_folds",
             {"There are too few rows or groups for ", options.folds, " folds, so ", splits.folds(),
              " were used."},
             {.option = "folds"});
  }
  options.folds = splits.folds();
  note_small_classes(folds.truth, notes);

  std::vector<Folds::Result> results = co_await spread(folds, splits.count()).during(0, 0.97);
  // In time order, the last fold has seen the most rows. Leaks were looked for in all of them.
  for (Note& note : results.back().notes) {
    if (note.code != kLeakNote) notes.push_back(std::move(note));
  }
  Validation report{.notes = std::move(notes), .split = std::move(options)};
  const Scorer scorer(folds.truth);
  std::vector<Outcomes> outcomes;
  std::vector<Outcomes> guesses;
  std::vector<Importances> importances;
  for (Folds::Result& result : results) {
    const Split split = splits.at(outcomes.size());
    const Tally tally = co_await scorer.tally(result.outcomes).during(0, 0);
    report.folds.push_back({.scores = scorer.scores(tally),
                            .train_rows = split.train.size(),
                            .test_rows = split.test.size()});
    guesses.push_back(baseline(folds.truth, split.train, split.test));
    outcomes.push_back(std::move(result.outcomes));
    if (!result.importances.empty()) importances.push_back(std::move(result.importances));
  }
  report.predictions = pooled(folds.truth, outcomes, splits.folds());
  report.importances = mean_of(importances);
  co_return co_await completed(std::move(report), folds.truth, std::move(guesses),
                               splits.buckets(most_buckets(scorer)), folds.recipe.learner().seed)
      .during(0.97, 1);
}

}  // namespace granulearn
