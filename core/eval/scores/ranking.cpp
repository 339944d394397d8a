#include "eval/scores/ranking.hpp"

#include <algorithm>

#include "numeric/bins.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

/// The rows with one score, or with the scores between two.
struct Band {
  double positives = 0;
  double negatives = 0;
  OperatingPoint point;  ///< Of flagging this band and those above it.
  Ranking::Influence of_positive;
  Ranking::Influence of_negative;
};

/// Adds `point` if it is a step away from the last one, or if it is the end of the curve.
void extend(std::vector<OperatingPoint>& curve, const OperatingPoint& point, bool is_end) {
  // A curve is 2 long by this measure, and a step is about 3 pixels of a chart.
  constexpr double kStep = 0.01;
  const auto distance = [](const OperatingPoint& p) {
    return p.recall() + p.false_positive_rate();
  };
  const double moved = curve.empty() ? kStep : distance(point) - distance(curve.back());
  if (moved >= kStep || (is_end && moved > 0)) curve.push_back(point);
}

/// With TP_b of N_b rows flagged at band b, the sum of the positive rows' precisions is
/// S = sum_b positives_b TP_b / N_b. A row counts in N_b for its own band and those below it, and a
/// positive row in TP_b too. So dS / d(weight) is
///   for a positive row:  its own precision + sum_b positives_b (1 - precision_b) / N_b,
///   for a negative row:                    - sum_b positives_b precision_b / N_b.
void set_influences(std::vector<Band>& bands) {
  double raised = 0;
  double lowered = 0;
  for (Band& band : bands) {
    const OperatingPoint& point = band.point;
    const double weight = ratio(band.positives, point.flagged());
    raised += weight * (1 - point.precision());
    lowered += weight * point.precision();
    const double below = point.true_negatives + (band.negatives / 2);
    const double above = point.true_positives - (band.positives / 2);
    band.of_positive = {.placement = point.negatives() > 0 ? below / point.negatives() : 0.5,
                        .precision = point.precision() + raised};
    band.of_negative = {.placement = above / point.positives(), .precision = -lowered};
  }
}

}  // namespace

Ranking ranking_of(const Outcomes& outcomes, size_t label) {
  const auto score = [&](size_t i) { return outcomes.uncertainty(i, label); };
  const auto positive = [&](size_t i) { return outcomes.actual[i] == static_cast<double>(label); };

  // Only the class's own scores are sorted. They cut the scale into bands: an odd band is one of
  // those scores, and an even band is the gap below or above it.
  std::vector<double> cuts;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (positive(i)) cuts.push_back(score(i));
  }
  if (cuts.empty()) return {};
  const auto positives = static_cast<double>(cuts.size());
  const double negatives = static_cast<double>(outcomes.size()) - positives;
  cuts = sorted(std::move(cuts));
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());

  std::vector<Band> bands((2 * cuts.size()) + 1);
  std::vector<size_t> band_of(outcomes.size());
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const size_t cut = score(i) < cuts[0] ? 0 : bin_of(cuts, score(i));
    band_of[i] = (2 * cut) + (cut < cuts.size() && cuts[cut] == score(i) ? 1 : 0);
    ++(positive(i) ? bands[band_of[i]].positives : bands[band_of[i]].negatives);
  }

  OperatingPoint point{.false_negatives = positives, .true_negatives = negatives};
  Ranking ranking{.roc = {point}};
  double ordered_pairs = 0;
  double precisions = 0;
  for (size_t b = bands.size(); b-- > 0;) {
    Band& band = bands[b];
    ordered_pairs += band.negatives * (point.true_positives + (band.positives / 2));
    point.true_positives += band.positives;
    point.false_negatives -= band.positives;
    point.false_positives += band.negatives;
    point.true_negatives -= band.negatives;
    point.threshold = b % 2 == 1 ? cuts[b / 2] : 0;
    precisions += band.positives * point.precision();
    band.point = point;
    extend(ranking.roc, point, b == 0);
    if (b % 2 == 1 || b == 0) extend(ranking.thresholds, point, b <= 1);
  }
  ranking.average_precision = precisions / positives;
  if (negatives > 0) {
    ranking.auc = ordered_pairs / (positives * negatives);
  } else {
    ranking.roc.clear();
  }

  set_influences(bands);
  ranking.influences.resize(outcomes.size());
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const Band& band = bands[band_of[i]];
    ranking.influences[i] = positive(i) ? band.of_positive : band.of_negative;
  }
  return ranking;
}

}  // namespace granulearn
