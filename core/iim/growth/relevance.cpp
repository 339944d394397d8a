#include "iim/growth/relevance.hpp"

#include <cmath>

#include "iim/tuning.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

double variance_of(const Term& term, const Grid<float>& x) {
  const auto count = std::min<size_t>(x.rows(), kProfileRows / 2);
  double sum = 0;
  double squares = 0;
  for (size_t i = 0; i < count; ++i) {
    const double value = term.weight * term.value(x.row(i));
    sum += value;
    squares += value * value;
  }
  return std::max(squares - (sum * sum / static_cast<double>(count)), 0.0) /
         static_cast<double>(count);
}

}  // namespace

Task<std::vector<double>> relevance_of(const BinnedRows& rows, const Features& features,
                                       const Polynomial& polynomial, const Objective& objective) {
  std::vector<float> values = objective.errors();
  const ErrorMoments errors(values, objective.training, kSurveyRows);
  for (float& value : values) value = std::abs(value);
  const ErrorMoments sizes(values, objective.training, kSurveyRows);
  const double size = objective.size_of_errors();

  std::vector<double> relevance(features.size());
  std::vector<double> alone(features.size());
  for (size_t j = 0; j < features.size(); ++j) {
    alone[j] = rows.pattern({{{j, 3}}}, errors).gain;
    if (rows.bits(j) > 3) alone[j] = std::max(alone[j], rows.pattern({{{j, 6}}}, errors).gain);
    // A feature that only acts together with another shows in the size of the errors.
    relevance[j] = size * size * (alone[j] + rows.pattern({{{j, 3}}}, sizes).gain);
    if (j % 16 == 0) co_await Progress{0.7 * share_of(j, features.size())};
  }
  for (const Term& term : polynomial.terms) {
    const double worth = variance_of(term, *objective.x);
    // Where a straight line is not the whole story, more is likely to be missing.
    relevance[term.first] += term.second == Term::kAlone ? worth / 4 : worth;
    if (term.second != Term::kAlone) relevance[term.second] += worth;
  }

  const std::vector<size_t> best = descending_order_of(relevance);
  const unsigned bits = errors.rows() < kSurveyRows / 4 ? 2 : 3;
  std::vector<double> together(features.size());
  for (size_t a = 0; a < std::min(best.size(), kPairedForRelevance); ++a) {
    for (size_t b = 0; b < a; ++b) {
      const double gain = rows.pattern({{{best[a], bits}, {best[b], bits}}}, errors).gain;
      for (const size_t j : {best[a], best[b]})
        together[j] = std::max(together[j], gain - alone[best[a]] - alone[best[b]]);
    }
  }
  for (size_t j = 0; j < features.size(); ++j) relevance[j] += size * size * together[j];
  co_return relevance;
}

Subspace relevant_subspace(const Features& features, std::span<const double> relevance, size_t most,
                           bool all) {
  Subspace out;
  size_t quantities = 0;
  for (const size_t j : descending_order_of(relevance)) {
    const double top = relevance[out.inputs.empty() ? j : out.inputs[0]];
    const double share = top > 0 ? relevance[j] / top : 1;
    const bool is_flag = features[j].is_flag();
    const bool hopeful =
        share > kLeastRelevance || (is_flag ? out.inputs.size() : quantities) < kAlwaysKept;
    if (out.inputs.size() == most || !(all || hopeful)) continue;
    quantities += is_flag ? 0 : 1;
    out.inputs.push_back(j);
    out.weights.push_back(
        static_cast<float>(exponential(kRelevancePower * logarithm(share + 1e-4))));
  }
  return out;
}

Task<ErrorGrid> best_grid(const BinnedRows& rows, const Objective& objective,
                          std::span<const size_t> candidates) {
  const ErrorMoments errors(objective.errors(), objective.training, kGridRows);
  ErrorGrid best;
  bool improved = false;
  const auto consider = [&](std::span<const GridAxis> axes) {
    unsigned bits = 0;
    for (const GridAxis axis : axes) {
      if (axis.bits == 0 || axis.bits > BinnedRows::kMostAxisBits) return;
      bits += std::min(axis.bits, rows.bits(axis.feature));
    }
    if (bits > BinnedRows::kMostGridBits || (kFewestRowsPerCell << bits) > errors.rows()) return;
    const Pattern pattern = rows.pattern(axes, errors);
    if (pattern.gain <= best.pattern.gain) return;
    best = {{axes.begin(), axes.end()}, pattern};
    improved = true;
  };

  for (size_t a = 0; a < candidates.size(); ++a) {
    consider({{{candidates[a], 4}}});
    for (size_t b = 0; b < a && a < kPairedForGrids; ++b)
      consider({{{candidates[a], 3}, {candidates[b], 3}}});
  }
  // Each round makes one axis finer or coarser, or adds one.
  for (size_t round = 0; round < kGridRounds && std::exchange(improved, false); ++round) {
    co_await Progress{share_of(round + 1, kGridRounds + 1)};
    std::vector<GridAxis> axes = best.axes;
    for (GridAxis& axis : axes) {
      const unsigned bits = axis.bits;
      for (const unsigned other : {bits + 1, bits - 1}) {
        axis.bits = other;
        consider(axes);
      }
      axis.bits = bits;
    }
    for (const size_t feature : candidates) {
      if (std::ranges::count(axes, feature, &GridAxis::feature) > 0) continue;
      axes.push_back({feature, 2});
      consider(axes);
      axes.pop_back();
    }
  }
  co_return best;
}

}  // namespace granulearn::iim
