#include "iim/survey.hpp"

#include <array>
#include <cmath>

#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

constexpr size_t kMostRows = 8192;
/// Relevance is judged on fewer rows, as every feature and many pairs are tried.
constexpr size_t kRelevanceRows = 2048;
constexpr size_t kPairedForRelevance = 16;
constexpr size_t kPairedForLeads = 8;
/// After this many features, a view takes only those with this share of the first one's relevance.
constexpr size_t kAlwaysKept = 12;
constexpr double kLeastRelevance = 0.002;
constexpr size_t kFewestRowsPerCell = 4;
constexpr size_t kWidenings = 4;
/// A finer cut of a score would tell the folds of one category apart.
constexpr unsigned kMostScoreBits = 4;

double variance_of(const Term& term, const Rows& rows) {
  const size_t count = std::min<size_t>(rows.size(), 512);
  double sum = 0;
  double squares = 0;
  for (size_t i = 0; i < count; ++i) {
    const double value = term.weight * term.value(rows.x.row(i));
    sum += value;
    squares += value * value;
  }
  return std::max(squares - (sum * sum / static_cast<double>(count)), 0.0) /
         static_cast<double>(count);
}

}  // namespace

Survey::Survey(const Features& features, size_t rows)
    : features_(&features),
      bins_(features.size(), std::min(rows, kMostRows)),
      relevance_(features.size()) {}

double Survey::single_gain(size_t feature, std::span<const float> errors) const {
  const double coarse = bins_.pattern({{{feature, 3}}}, errors).gain;
  if (!(*features_)[feature].is_quantity()) return coarse;
  return std::max(coarse, bins_.pattern({{{feature, 6}}}, errors).gain);
}

std::vector<size_t> Survey::ranking() const {
  std::vector<double> keys(relevance_.size());
  for (size_t j = 0; j < keys.size(); ++j) keys[j] = -relevance_[j];
  return order_of(keys);
}

Task<Survey> Survey::of(const Rows& rows, const Features& features, const Polynomial& polynomial,
                        std::span<const float> errors) {
  Survey survey(features, rows.size());
  std::vector<double>& relevance = survey.relevance_;
  errors = errors.first(std::min(errors.size(), kRelevanceRows));
  double variance = 0;
  std::vector<float> sizes(errors.size());
  for (size_t i = 0; i < errors.size(); ++i) {
    sizes[i] = std::abs(errors[i]);
    variance += errors[i] * errors[i] / static_cast<double>(errors.size());
  }
  std::vector<double> alone(features.size());
  for (size_t j = 0; j < features.size(); ++j) {
    survey.bins_.fill(rows.x, j, features[j].is_flag());
    alone[j] = survey.single_gain(j, errors);
    // A feature that only acts together with another shows in the size of the errors.
    relevance[j] = variance * (alone[j] + survey.bins_.pattern({{{j, 3}}}, sizes).gain);
    co_await Progress{0.7 * share_of(j, features.size())};
  }
  for (const Term& term : polynomial.terms) {
    const double worth = variance_of(term, rows);
    // Where a straight line is not the whole story, more is likely to be missing.
    relevance[term.first] += term.second == Term::kAlone ? worth / 4 : worth;
    if (term.second != Term::kAlone) relevance[term.second] += worth;
  }

  const std::vector<size_t> best = survey.ranking();
  const unsigned bits = errors.size() < 512 ? 2 : 3;
  std::vector<double> together(features.size());
  for (size_t a = 0; a < std::min(best.size(), kPairedForRelevance); ++a) {
    for (size_t b = 0; b < a; ++b) {
      const double gain = survey.bins_.pattern({{{best[a], bits}, {best[b], bits}}}, errors).gain;
      for (const size_t j : {best[a], best[b]}) {
        together[j] = std::max(together[j], gain - alone[best[a]] - alone[best[b]]);
      }
    }
  }
  for (size_t j = 0; j < features.size(); ++j) relevance[j] += variance * together[j];
  co_return survey;
}

View Survey::view(size_t most, bool all) const {
  View view;
  size_t quantities = 0;
  for (const size_t j : ranking()) {
    const double top = relevance_[view.inputs.empty() ? j : view.inputs[0]];
    const double share = top > 0 ? relevance_[j] / top : 1;
    const bool is_flag = (*features_)[j].is_flag();
    const bool hopeful =
        share > kLeastRelevance || (is_flag ? view.inputs.size() : quantities) < kAlwaysKept;
    if (view.inputs.size() == most || !(all || hopeful)) continue;
    quantities += is_flag ? 0 : 1;
    view.inputs.push_back(j);
    // A low power, since relevance is a rough guess that training should be free to overturn.
    view.weights.push_back(static_cast<float>(std::pow(share + 1e-4, 0.35)));
  }
  return view;
}

Task<Lead> Survey::best_lead(const Lesson& lesson, std::span<const size_t> candidates) const {
  const size_t skip_from = lesson.held.empty() ? 0 : lesson.held.front();
  Lead best;
  bool improved = false;
  const auto consider = [&](std::span<const Axis> axes) {
    unsigned bits = 0;
    for (const Axis axis : axes) {
      const bool score = (*features_)[axis.feature].kind == Feature::Kind::kScore;
      if (axis.bits == 0 || axis.bits > (score ? kMostScoreBits : Axis::kMostBits)) return;
      bits += axis.bits;
    }
    if (bits > Bins::kMostBits || (kFewestRowsPerCell << bits) > bins_.rows()) return;
    const Pattern pattern =
        bins_.pattern(axes, lesson.wanted, skip_from, skip_from + lesson.held.size());
    if (pattern.gain <= best.pattern.gain) return;
    best = {{axes.begin(), axes.end()}, pattern};
    improved = true;
  };

  for (size_t a = 0; a < candidates.size(); ++a) {
    consider({{{candidates[a], 4}}});
    if (!(*features_)[candidates[a]].is_flag()) consider({{{candidates[a], 7}}});
    for (size_t b = 0; b < a && a < kPairedForLeads; ++b)
      consider({{{candidates[a], 3}, {candidates[b], 3}}});
  }
  for (size_t round = 0; round < kWidenings && std::exchange(improved, false); ++round) {
    co_await Progress{share_of(round + 1, kWidenings + 1)};
    std::vector<Axis> axes = best.axes;
    for (Axis& axis : axes) {
      const unsigned bits = axis.bits;
      for (const unsigned other : {bits + 1, bits - 1}) {
        axis.bits = other;
        consider(axes);
      }
      axis.bits = bits;
    }
    for (const size_t feature : candidates) {
      if (std::ranges::count(axes, feature, &Axis::feature) > 0) continue;
      axes.push_back({feature, 2});
      consider(axes);
      axes.pop_back();
    }
  }
  co_return best;
}

}  // namespace granulearn::iim
