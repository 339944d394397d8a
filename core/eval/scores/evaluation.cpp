#include "eval/scores/evaluation.hpp"

#include "numeric/statistics.hpp"

namespace granulearn {

Task<Evaluation> evaluation_of(const Outcomes& outcomes, const Truth& truth) {
  const Scorer scorer(truth);
  const size_t classes = truth.classes.size();
  const Tally tally = co_await scorer.tally(outcomes).during(0, 0.5);
  Evaluation out{.kind = scorer.kind(),
                 .scores = scorer.scores(tally),
                 .headline = scorer.headline(),
                 .rows = outcomes.size(),
                 .skipped = truth.targets.size() - truth.labelled().size(),
                 .classes = truth.classes,
                 .rarest = scorer.rarest(),
                 .confusion = {classes, classes}};
  std::vector<double> chosen(classes);
  for (size_t i = 0; i < outcomes.size() && classes > 0; ++i) {
    const auto predicted = static_cast<size_t>(outcomes.predicted[i]);
    out.confusion(static_cast<size_t>(outcomes.actual[i]), predicted) += 1;
    chosen[predicted] += 1;
  }
  for (size_t label = 0; label < classes; ++label) {
    co_await Progress{0.5 + (share_of(label, classes) / 2)};
    const double hits = out.confusion(label, label);
    const double misses = sum(out.confusion.row(label)) - hits;
    const OperatingPoint predicted{
        .true_positives = hits,
        .false_positives = chosen[label] - hits,
        .false_negatives = misses,
        .true_negatives = static_cast<double>(outcomes.size()) - chosen[label] - misses};
    Ranking ranking = ranking_of(outcomes, label);
    ranking.influences = std::vector<Ranking::Influence>();
    out.per_class.push_back({.predicted = predicted, .ranking = std::move(ranking)});
  }
  co_return out;
}

}  // namespace granulearn
