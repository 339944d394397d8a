#include "eval/tuning.hpp"

#include "base/spread.hpp"
#include "eval/search_space.hpp"

namespace granulearn {
namespace {

Recipe with(Recipe recipe, const Value& setting) {
  read_options(setting, recipe.fields());
  return recipe;
}

/// The setting, with the model's options that the user gave.
Value options_of(Recipe recipe, const Value& given, Value setting) {
  for (const Field& field : recipe.fields()) {
    if (!given[field.name].is_null()) setting.at(field.name) = given[field.name];
  }
  return setting;
}

/// Each setting's score over all its folds.
std::vector<double> scores_of(const Trials& trials, std::vector<Tally> tallies, size_t metric) {
  const Scorer scorer(trials.folds.truth);
  const size_t folds = trials.folds.splits.count();
  std::vector<double> scores;
  for (size_t first = 0; first < tallies.size(); first += folds) {
    Tally& sum = tallies[first];
    for (size_t fold = 1; fold < folds; ++fold) add_to(sum, tallies[first + fold]);
    scores.push_back(scorer.scores(sum)[metric]);
  }
  return scores;
}

}  // namespace

Task<Tally> Trials::run(size_t part) const {
  const size_t count = folds.splits.count();
  const Recipe variant = with(folds.recipe, settings[part / count]);
  const Folds::Result result = co_await folds.run(variant, part % count);
  const Scorer scorer(folds.truth);
  co_return co_await scorer.tally(result.outcomes);
}

Task<Tuning> tune(Table table, Recipe recipe, TuneOptions options, const Value& given) {
  const SplitOptions outer{.holdout = options.holdout, .columns = options.columns};
  const SplitOptions inner{.folds = options.folds, .columns = options.columns};
  Notes notes;
  Folds whole = co_await Folds::prepare(table, recipe, outer, notes).during(0, 0);
  const std::vector<size_t> searched = whole.splits.at(0).train;

  // Progress is counted in fits: one at the defaults, the search, one to score and one to keep.
  const double one = share_of(1, (options.trials * options.folds) + 3);
  Tuning tuning;
  tuning.model = co_await whole.fit(whole.recipe, searched).during(0, one);
  const Trials trials{
      .folds = whole.within(searched, inner),
      .settings = settings_to_try(recipe, given, tuning.model->options(), options.trials)};
  const size_t parts = trials.settings.size() * trials.folds.splits.count();
  std::vector<Tally> tallies = co_await spread(trials, parts).during(one, 1 - (2 * one));

  const auto metric = static_cast<size_t>(options.metric);
  const double sign = lower_is_better(recipe.target_kind(), metric) ? -1 : 1;
  tuning.scores = scores_of(trials, std::move(tallies), metric);
  for (size_t i = 0; i < tuning.scores.size(); ++i) {
    // Ties go to the earlier setting, and so to the defaults.
    if (sign * tuning.scores[i] > sign * tuning.scores[tuning.best]) tuning.best = i;
    tuning.settings.push_back(options_of(recipe, given, trials.settings[i]));
  }

  whole.recipe = with(whole.recipe, trials.settings[tuning.best]);
  tuning.validation =
      co_await cross_validate(whole, outer, std::move(notes)).during(1 - (2 * one), 1 - one);
  tuning.model = co_await whole.recipe.fit(table).during(1 - one, 1);
  co_return tuning;
}

}  // namespace granulearn
