#include "iim/intervals/calibration.hpp"

#include <cmath>

#include "iim/rules/cfcm.hpp"
#include "iim/tuning.hpp"
#include "numeric/ridge.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// Knots over the scores, closer together toward the ends, where the size of errors changes most.
Polyline knots_for(std::span<const HeldRow> held) {
  std::vector<double> scores;
  scores.reserve(held.size());
  for (const HeldRow& row : held) scores.push_back(row.score);
  scores = sorted(std::move(scores));
  Polyline knots;
  for (const double share : {0.002, 0.1, 0.3, 0.5, 0.7, 0.9, 0.998})
    knots.add(quantile(scores, share), 0);
  return knots;
}

}  // namespace

Task<Spread> fit_spread(const Grid<float>& x, std::span<const HeldRow> held,
                        std::span<const size_t> inputs) {
  double typical = 0;
  for (const HeldRow& row : held) typical += std::abs(row.error) / static_cast<double>(held.size());
  if (held.size() < kRowsForSpread || !(typical > 0)) co_return Spread{};

  Spread spread{.by_score = knots_for(held), .by_features = {.constant = logarithm(typical)}};
  const std::vector<double>& knots = spread.by_score.xs;
  std::vector<Term>& terms = spread.by_features.terms;
  for (const size_t input : inputs.first(std::min<size_t>(
           inputs.size(), std::min(held.size() / kRowsPerSpreadInput, kMostSpreadInputs)))) {
    const auto j = static_cast<std::uint32_t>(input);
    terms.push_back({j});
    terms.push_back({j, j});
  }
  // The curve over the score is a sum of ramps, one between each two knots, so that the penalty
  // falls on its rises. The features get smaller terms, and with them a stronger penalty.
  const size_t ramps = knots.size() - 1;
  const auto size_of = [](const Term& term) {
    return term.second == Term::kAlone ? kSpreadFeatureScale : kSpreadFeatureScale / 4;
  };
  constexpr double kConstant = 16;
  const Design design{ramps + terms.size() + 1, [&](size_t i, std::span<double> out) {
                        for (size_t k = 0; k < ramps; ++k)
                          out[k] = std::clamp(
                              (held[i].score - knots[k]) / (knots[k + 1] - knots[k]), 0.0, 1.0);
                        for (size_t k = 0; k < terms.size(); ++k)
                          out[ramps + k] = size_of(terms[k]) * terms[k].value(x.row(held[i].row));
                        out.back() = kConstant;
                      }};

  // Each round is a Newton step: least squares on ln(s) + |e| / s - 1, for the spread s so far.
  // Bounding |e| / s keeps one wild error from bending the whole curve.
  std::vector<float> targets(held.size());
  const double centre = spread.by_features.constant;
  for (size_t round = 0; round < kSpreadRounds; ++round) {
    for (size_t i = 0; i < held.size(); ++i) {
      const double expected = spread(held[i].score, x.row(held[i].row));
      const double size = std::abs(held[i].error) + (kLeastSpread * typical);
      targets[i] = static_cast<float>(
          (round == 0 ? logarithm(size) + 0.4
                      : logarithm(expected) + std::min(size / expected, kLargestSpreadRatio) - 1) -
          centre);
    }
    const RidgeFit fit =
        co_await fit_ridge(design, targets, {})
            .during(share_of(round, kSpreadRounds), share_of(round + 1, kSpreadRounds));
    for (size_t k = 0; k < ramps; ++k)
      spread.by_score.ys[k + 1] = spread.by_score.ys[k] + fit.weights[k];
    for (size_t k = 0; k < terms.size(); ++k)
      terms[k].weight = size_of(terms[k]) * fit.weights[ramps + k];
    spread.by_features.constant = centre + (kConstant * fit.weights.back());
  }
  co_return spread;
}

Quantiles fit_quantiles(const Grid<float>& x, std::span<const HeldRow> held, const Spread& spread) {
  std::vector<double> scores;
  std::vector<double> errors;
  for (const HeldRow& row : held) {
    if (!row.calibrates) continue;
    scores.push_back(row.score);
    errors.push_back(row.error / spread(row.score, x.row(row.row)));
  }
  Quantiles out;
  if (errors.size() < kRowsForTwoTails) {
    for (double& error : errors) error = std::abs(error);
    out.sizes = sorted(std::move(errors));
    return out;
  }

  const std::vector<size_t> order = order_of(scores);
  const size_t count = std::clamp<size_t>(order.size() / kRowsPerGroup, 1, kMostGroups);
  std::vector<std::vector<double>> groups;
  for (size_t k = 0; k < count; ++k) {
    const size_t from = k * order.size() / count;
    const size_t to = (k + 1) * order.size() / count;
    // Groups that share their middle score, as on a plateau, are one.
    const double middle = scores[order[(from + to) / 2]];
    if (k == 0 || middle > out.middles.back()) {
      out.middles.push_back(middle);
      groups.emplace_back();
    }
    for (size_t i = from; i < to; ++i) groups.back().push_back(errors[order[i]]);
  }
  for (std::vector<double>& group : groups) {
    group = sorted(std::move(group));
    out.groups.emplace_back(group.begin(), group.end());
  }
  return out;
}

Task<Novelty> fit_novelty(const Grid<float>& x, size_t rows, std::span<const double> relevance,
                          Random& random) {
  Novelty out;
  for (const size_t j : descending_order_of(relevance)) {
    const double share = relevance[j] / relevance[out.inputs.empty() ? j : out.inputs[0]];
    if (out.inputs.size() == kMostNoveltyInputs || !(share > kLeastRelevance / 10)) break;
    out.inputs.push_back(j);
    out.weights.push_back(static_cast<float>(std::sqrt(share)));
  }
  rows = std::min(rows, kProfileRows);
  const size_t clusters = std::min(rows / kRowsPerCentre, kMostCentres);
  if (out.inputs.empty() || clusters == 0) co_return out;

  Grid<float> points(rows, out.inputs.size());
  for (size_t i = 0; i < rows; ++i) {
    for (size_t j = 0; j < out.inputs.size(); ++j)
      points(i, j) = out.weights[j] * x(i, out.inputs[j]);
  }
  const std::vector<float> weights(rows, 1);
  out.centres = (co_await cluster_context(points, weights, {clusters, 1.5, 4}, random)).centres;
  std::vector<double> distances(rows);
  for (size_t i = 0; i < rows; ++i) distances[i] = out.distance_to_centre(x.row(i));
  out.radius = static_cast<float>(kRadiusMargin * quantile(sorted(std::move(distances)), 0.995));
  co_return out;
}

}  // namespace granulearn::iim
