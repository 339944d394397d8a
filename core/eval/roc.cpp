#include "eval/roc.hpp"

#include <algorithm>

#include "numeric/statistics.hpp"

namespace granulearn {

Roc roc_of(const Outcomes& outcomes, size_t label) {
  const auto score = [&](size_t i) { return outcomes.predicted.probabilities(i, label); };
  const auto positive = [&](size_t i) { return outcomes.actual[i] == static_cast<double>(label); };

  // Only the class's own scores are sorted. They cut the scale into bands: an odd band is one of
  // those scores, and an even band is the gap below or above it.
  std::vector<double> cuts;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (positive(i)) cuts.push_back(score(i));
  }
  const auto positives = static_cast<double>(cuts.size());
  const double negatives = static_cast<double>(outcomes.size()) - positives;
  if (positives == 0 || negatives == 0) return {};
  cuts = sorted(std::move(cuts));
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());

  struct Band {
    double positives = 0;
    double negatives = 0;
    RocPoint middle;
  };
  std::vector<Band> bands((2 * cuts.size()) + 1);
  std::vector<size_t> band_of(outcomes.size());
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const auto cut = score(i) < cuts[0] ? cuts.begin() : std::ranges::lower_bound(cuts, score(i));
    band_of[i] = (2 * (cut - cuts.begin())) + (cut != cuts.end() && *cut == score(i) ? 1 : 0);
    ++(positive(i) ? bands[band_of[i]].positives : bands[band_of[i]].negatives);
  }

  constexpr double kSpacing = 0.01;
  Roc roc{.area = 0, .placements = std::vector<double>(outcomes.size()), .curve = {{}}};
  double hits = 0;
  double alarms = 0;
  for (size_t b = bands.size(); b-- > 0;) {
    Band& band = bands[b];
    band.middle = {(alarms + (band.negatives / 2)) / negatives,
                   (hits + (band.positives / 2)) / positives};
    roc.area += band.negatives * (hits + (band.positives / 2));
    hits += band.positives;
    alarms += band.negatives;
    const RocPoint here{alarms / negatives, hits / positives};
    const RocPoint last = roc.curve.back();
    const double moved = (here.false_positive_rate - last.false_positive_rate) +
                         (here.true_positive_rate - last.true_positive_rate);
    if (moved >= kSpacing || (b == 0 && moved > 0)) roc.curve.push_back(here);
  }
  roc.area /= positives * negatives;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const RocPoint middle = bands[band_of[i]].middle;
    roc.placements[i] = positive(i) ? 1 - middle.false_positive_rate : middle.true_positive_rate;
  }
  return roc;
}

}  // namespace granulearn
