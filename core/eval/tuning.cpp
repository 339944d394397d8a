#include "eval/tuning.hpp"

#include "base/spread.hpp"
#include "eval/search_space.hpp"
#include "eval/validation.hpp"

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
    for (size_t fold = 1; fold < folds; ++fold) {
      for (size_t i = 0; i < sum.size(); ++i) sum[i] += tallies[first + fold][i];
    }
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
  const Folds whole = Folds::prepare(std::move(table), recipe, outer);
  Trials trials{.folds = Folds::prepare(whole.table.take(whole.splits.at(0).train), recipe, inner)};

  // Progress is counted in fits: one at the defaults, the search, one to score and one to keep.
  const size_t fits = (options.trials * options.folds) + 3;
  const double one = share_of(1, fits);
  std::unique_ptr<Model> model = co_await whole.recipe.fit(trials.folds.table).during(0, one);
  trials.settings = settings_to_try(recipe, given, model->options(), options.trials);
  const size_t parts = trials.settings.size() * trials.folds.splits.count();
  std::vector<Tally> tallies = co_await spread(trials, parts).during(one, 1 - (2 * one));

  const auto metric = static_cast<size_t>(options.metric);
  const std::string_view name = score_names(recipe.target_kind())[metric];
  const std::vector<double> scores = scores_of(trials, std::move(tallies), metric);
  size_t best = 0;  // Ties go to the earlier setting, and so to the defaults.
  Value::List tried;
  for (size_t i = 0; i < scores.size(); ++i) {
    if (lower_is_better(name) ? scores[i] < scores[best] : scores[i] > scores[best]) best = i;
    tried.push_back(
        object({{"options", options_of(recipe, given, trials.settings[i])}, {"score", scores[i]}}));
  }

  const Value& winner = trials.settings[best];
  const ValidationOptions same_split{.split = outer};
  Value validation = co_await cross_validate(whole.table, with(recipe, winner), same_split)
                         .during(1 - (2 * one), 1 - one);
  const Recipe final_recipe = with(whole.recipe, winner);
  Tuning tuning;
  tuning.model = co_await final_recipe.fit(whole.table).during(1 - one, 1);
  tuning.report = object({{"options", options_of(recipe, given, winner)},
                          {"trials", std::move(tried)},
                          {"score", validation["metrics"][name]},
                          {"validation", std::move(validation)}});
  co_return tuning;
}

}  // namespace granulearn
