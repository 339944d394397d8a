#include "explain/contributions/references.hpp"

#include <cmath>

#include "numeric/statistics.hpp"

namespace granulearn::shapley {
namespace {

// On ten public tables, 1 to 8 choices and parts from 0 to 0.5 all gave mean cosines within 0.01.
constexpr size_t kChoices = 4;
/// The part of a row's chance that goes by its distance from the base.
constexpr double kByDistance = 0.25;

struct Candidate {
  size_t row;
  float weight;
};

/// Systematic sampling in the order of the answers. Part of the chance goes by how far an answer is
/// from the mean: the few rows of a rare class make all the difference to the others.
std::vector<Candidate> candidates_of(const Design& design, const Surrogate& surrogate,
                                     size_t output, size_t count) {
  const std::vector<double>& rows = design.background.weights;
  const double all = sum(rows);
  std::vector<double> answers(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) answers[i] = design.answers(i, output);
  std::vector<Candidate> candidates;
  double due = 0.5;
  for (const size_t i : order_of(answers)) {
    const double far =
        surrogate.deviation > 0 ? std::abs(answers[i] - surrogate.base) / surrogate.deviation : 1;
    const double boost = 1 - kByDistance + (kByDistance * far);
    for (due += boost * rows[i] / all * static_cast<double>(count); due >= 1; due -= 1) {
      candidates.push_back({i, static_cast<float>(1 / boost)});
    }
  }
  candidates.resize(count, {0, 1});
  return candidates;
}

}  // namespace

References::References(const Design& design, const Surrogate& surrogate, size_t players,
                       size_t output)
    : rows(kCount),
      weights(kCount),
      scores(kCount),
      effects(players, kCount),
      bins(players, kCount),
      offsets(2 * surrogate.pairs.size(), kCount) {
  const std::vector<Candidate> candidates =
      candidates_of(design, surrogate, output, kChoices * kCount);
  // Balanced sampling: of a few candidates with much the same answer, the one is taken that brings
  // the sums of the main effects so far nearest to 0, which is their mean over all rows.
  std::vector<double> sums(surrogate.effects.size());
  float total = 0;
  for (size_t r = 0; r < kCount; ++r) {
    // The four that share an order are from the four quarters of the answers, and next to those
    // that have its reverse. Steps of 7 spread any run of orders evenly within a quarter.
    const size_t order = r / 4;
    const size_t quarter = ((r + order) * 3) % 4;
    const size_t stratum =
        (quarter * kCount / 4) + ((((14 * (order / 2)) + 16) + (order % 2)) % (kCount / 4));
    const auto added = [&](const Candidate& candidate, size_t t) {
      const Term& term = surrogate.effects[t];
      return sums[t] + (candidate.weight * term.table[term.place(design.bins, candidate.row)]);
    };
    std::vector<double> nearness(kChoices);
    for (size_t k = 0; k < kChoices; ++k) {
      for (size_t t = 0; t < sums.size(); ++t) {
        nearness[k] -= 2 * sums[t] * (added(candidates[(stratum * kChoices) + k], t) - sums[t]);
      }
    }
    const Candidate& chosen = candidates[(stratum * kChoices) + first_greatest(nearness)];
    rows[r] = chosen.row;
    total += weights[r] = chosen.weight;
    scores[r] = static_cast<float>(surrogate.link.score(design.answers(chosen.row, output)));
    for (size_t t = 0; t < sums.size(); ++t) {
      sums[t] = added(chosen, t);
      const Term& term = surrogate.effects[t];
      const size_t bin = term.place(design.bins, chosen.row);
      effects(term.first.player, r) += term.table[bin];
      const bool text = design.background.inputs.kinds[term.first.feature] == InputKind::kText;
      std::int32_t& own = bins(term.first.player, r);
      own = text || own < 0 ? -1 : static_cast<std::int32_t>(bin);
    }
    size_t side = 0;
    for (const Term& pair : surrogate.pairs) {
      for (const Term::Side* one : {&pair.first, &pair.second}) {
        offsets(side++, r) = one->offsets[design.bins(one->feature, chosen.row)];
      }
    }
  }
  for (float& weight : weights) weight /= total;
}

}  // namespace granulearn::shapley
