#include "iim/polynomial/selection.hpp"

#include <array>

#include "base/random.hpp"
#include "iim/inputs/nature.hpp"
#include "iim/tuning.hpp"
#include "numeric/ridge.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// The constant is a term of this size, so that the penalty on its weight is next to nothing.
constexpr double kConstantTerm = 64;

Task<PolynomialFit> solve(const Grid<float>& x, std::span<const size_t> chosen,
                          std::span<const float> targets, std::vector<Term> terms,
                          std::optional<double> ridge, bool judged) {
  const Design design{terms.size() + 1, [&](size_t i, std::span<double> out) {
                        const std::span<const float> row = x.row(chosen[i]);
                        for (size_t k = 0; k < terms.size(); ++k) out[k] = terms[k].value(row);
                        out.back() = kConstantTerm;
                      }};
  const RidgeFit fit = co_await fit_ridge(design, targets, ridge, judged);
  for (size_t k = 0; k < terms.size(); ++k) terms[k].weight = fit.weights[k];
  co_return PolynomialFit{
      {fit.weights.back() * kConstantTerm, std::move(terms)}, fit.strength, fit.error};
}

/// The products of `factors`, without those that are constant or repeat a feature.
void add_products(const Features& features, std::span<const size_t> factors,
                  std::vector<Term>& terms) {
  for (const size_t a : factors) {
    for (const size_t b : factors) {
      const bool same_column = features[a].column == features[b].column;
      if (a > b || (same_column && (features[a].is_flag() || features[b].is_flag()))) continue;
      terms.push_back({static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b)});
    }
  }
}

/// Scores candidate terms by how closely they follow a set of errors, on the first rows.
class Candidates {
 public:
  Candidates(const Grid<float>& x, size_t rows, const Features& features)
      : features_(features),
        rows_(std::min(rows, kSurveyRows)),
        columns_(features.size() + 1, lanes::padded(rows_)) {
    for (std::uint32_t j = 0; j < features.size(); ++j) linear_.push_back({j});
    for (size_t i = 0; i < rows_; ++i) {
      for (size_t j = 0; j < features.size(); ++j) columns_(j, i) = x(i, j);
      columns_(features.size(), i) = 1;
    }
  }

  [[nodiscard]] size_t rows() const { return rows_; }

  /// Every feature, or the `most` that follow `targets` best.
  [[nodiscard]] std::vector<Term> linear_terms(size_t most, std::span<const float> targets) const {
    if (linear_.size() <= most) return linear_;
    const std::vector<size_t> order = descending_order_of(significance(linear_, targets));
    std::vector<Term> terms(most);
    for (size_t k = 0; k < most; ++k) terms[k] = linear_[order[k]];
    return terms;
  }

  /// `terms`, and up to `most` more that follow their `errors` more closely than chance would.
  [[nodiscard]] std::vector<Term> extended(std::vector<Term> terms, std::span<const float> errors,
                                           bool products, size_t most) const {
    std::vector<Term> candidates = linear_;
    if (products) {
      const std::vector<size_t> order = descending_order_of(promise_as_factors(terms, errors));
      const size_t factors = std::min(order.size(), kMostFactors);
      add_products(features_, std::span(order).first(factors), candidates);
      for (size_t k = factors; k < order.size(); ++k)
        add_products(features_, {&order[k], 1}, candidates);
    }
    const std::vector<double> scores = significance(candidates, errors);
    // The greatest of n squared standard normal values is about 2 ln n.
    const double chance = 2 * logarithm(static_cast<double>(candidates.size()) + 2);
    most += terms.size();
    for (const size_t k : descending_order_of(scores)) {
      if (scores[k] <= chance || terms.size() == most) break;
      const auto same = [&](const Term& term) {
        return term.first == candidates[k].first && term.second == candidates[k].second;
      };
      if (std::ranges::none_of(terms, same)) terms.push_back(candidates[k]);
    }
    return terms;
  }

 private:
  /// The squared t-statistic of the mean of each term times the error. The variance is taken row by
  /// row, so that one row that is extreme in both does not pass for a pattern.
  [[nodiscard]] std::vector<double> significance(std::span<const Term> terms,
                                                 std::span<const float> errors) const {
    using namespace lanes;
    std::vector<float> all(columns_.columns());
    std::ranges::copy(errors.first(rows_), all.begin());
    std::vector<double> out(terms.size());
    for (size_t k = 0; k < terms.size(); ++k) {
      const float* const a = &columns_(terms[k].first, 0);
      const float* const b = &columns_(std::min<size_t>(terms[k].second, features_.size()), 0);
      Floats sum{};
      Floats squares{};
      for (size_t i = 0; i < all.size(); i += kFloats) {
        const Floats product = load(a + i) * load(b + i) * load(&all[i]);
        sum += product;
        squares += product * product;
      }
      const double total = lane_sum(sum)[0];
      out[k] = total * total / (lane_sum(squares)[0] + 1e-30);
    }
    return out;
  }

  /// A feature may belong in a product if it matters already, or if the errors grow with its size.
  [[nodiscard]] std::vector<double> promise_as_factors(std::span<const Term> taken,
                                                       std::span<const float> errors) const {
    std::vector<float> sizes(rows_);
    float mean_size = 0;
    for (size_t i = 0; i < rows_; ++i) mean_size += sizes[i] = errors[i] * errors[i];
    for (float& size : sizes) size -= mean_size / static_cast<float>(rows_);
    std::vector<Term> squares = linear_;
    for (Term& term : squares) term.second = term.first;
    std::vector<double> out = significance(linear_, errors);
    const std::vector<double> by_size = significance(squares, sizes);
    for (size_t j = 0; j < out.size(); ++j) out[j] += by_size[j];
    for (const Term& term : taken) {
      const double worth = static_cast<double>(rows_) * term.weight * term.weight;
      out[term.first] += worth;
      if (term.second != Term::kAlone) out[term.second] += worth;
    }
    return out;
  }

  const Features& features_;
  size_t rows_;
  Grid<float> columns_;  ///< A row for each feature, and then one of ones.
  std::vector<Term> linear_;
};

/// Terms to start from, and how many rounds of forward selection follow.
struct Start {
  std::vector<Term> terms;
  size_t rounds = 0;
};

/// Fits the start, and then adds twice as many terms in each round while the error falls.
Task<PolynomialFit> select_forward(const Grid<float>& x, std::span<const float> targets,
                                   const Candidates& candidates, const Plan& plan, Start start) {
  const std::vector<size_t> all = indices(targets.size());
  auto& [terms, rounds] = start;
  PolynomialFit best;
  for (size_t round = 0;; ++round) {
    PolynomialFit fit = co_await solve(x, all, targets, std::move(terms), plan.options.ridge, true)
                            .during(share_of(round, rounds + 1), share_of(round + 1, rounds + 1));
    if (round > 0 && fit.error >= best.error) break;
    best = std::move(fit);
    if (round == rounds) break;
    std::vector<float> errors(candidates.rows());
    for (size_t i = 0; i < errors.size(); ++i)
      errors[i] = static_cast<float>(targets[i] - best.polynomial(x.row(i)));
    terms = candidates.extended(best.polynomial.terms, errors, plan.degree == 2,
                                kFirstSelectedTerms << round);
    if (terms.size() == best.polynomial.terms.size()) break;
  }
  co_return best;
}

std::vector<Start> starts_for(std::span<const float> targets, const Features& features,
                              const Plan& plan, const Candidates& candidates, bool quick) {
  if (plan.degree == 0) return {Start{}};
  std::vector<Start> starts;
  if (plan.select_terms) starts.push_back({{}, kSelectionRounds});
  if (plan.select_terms && quick) return starts;

  const size_t most_linear = std::clamp<size_t>(4 * targets.size(), 128, kMostLinearTerms);
  Start linear{candidates.linear_terms(most_linear, targets)};
  std::vector<Term> full = linear.terms;
  const size_t most = plan.select_terms ? kMostSelectedTerms : kMostPaperTerms;
  if (plan.degree == 2) {
    if (full.size() <= most) add_products(features, indices(features.size()), full);
    // Each round is a solve of all the terms, so a wide table gets fewer.
    const size_t width = linear.terms.size();
    if (full.size() > most && (!plan.select_terms || width <= kMostPaperTerms))
      linear.rounds = width > kMostFactors ? 2 : kSelectionRounds;
  }
  const bool quadratic = full.size() > linear.terms.size() && full.size() <= most;
  if (plan.select_terms || !quadratic) starts.push_back(std::move(linear));
  if (quadratic) starts.push_back({std::move(full)});
  return starts;
}

/// Least squares on the link's scale gives something like a geometric mean, and the softened bounds
/// flatten it. Newton's steps on a + b * polynomial make it a mean again.
void match_means(const Objective& objective, std::span<const size_t> chosen,
                 Polynomial& polynomial) {
  std::vector<double> values;
  for (const size_t row : chosen) values.push_back(polynomial(objective.x->row(row)));
  const double centre = mean(values);
  double shift = centre;
  double factor = 1;
  for (size_t round = 0; round < 4; ++round) {
    // The gradient and the Hessian, with a weak prior on the factor.
    double by_shift = 0;
    double by_factor = 1 - factor;
    std::array<double, 3> hessian = {1e-9, 0, 1};
    for (size_t i = 0; i < chosen.size(); ++i) {
      const double value = values[i] - centre;
      const double mean =
          mean_at(objective.link, objective.scores[chosen[i]] + shift + (factor * value));
      const double slope = slope_at(objective.link, mean);
      by_shift += objective.y[chosen[i]] - mean;
      by_factor += (objective.y[chosen[i]] - mean) * value;
      hessian = {hessian[0] + slope, hessian[1] + (slope * value),
                 hessian[2] + (slope * value * value)};
    }
    const double determinant = (hessian[0] * hessian[2]) - (hessian[1] * hessian[1]);
    const double step =
        std::clamp(((hessian[0] * by_factor) - (hessian[1] * by_shift)) / determinant, -0.25, 0.25);
    factor += step;
    shift += std::clamp((by_shift - (hessian[1] * step)) / hessian[0], -kLargestLinkStep,
                        kLargestLinkStep);
  }
  polynomial.constant = shift + (factor * (polynomial.constant - centre));
  for (Term& term : polynomial.terms) term.weight *= factor;
}

}  // namespace

float linear_target(const Objective& objective, size_t row) {
  return static_cast<float>(starting_score(objective.link, objective.y[row]) -
                            objective.scores[row]);
}

Task<PolynomialFit> choose_polynomial(const Grid<float>& x, std::span<const float> targets,
                                      const Features& features, const Plan& plan, bool quick) {
  const Candidates candidates(x, targets.size(), features);
  std::vector<Start> starts = starts_for(targets, features, plan, candidates, quick);
  PolynomialFit best;
  for (size_t k = 0; k < starts.size(); ++k) {
    PolynomialFit fit = co_await select_forward(x, targets, candidates, plan, std::move(starts[k]))
                            .during(share_of(k, starts.size()), share_of(k + 1, starts.size()));
    if (k == 0 || fit.error < best.error) best = std::move(fit);
  }
  co_return best;
}

Task<Polynomial> refit(const Objective& objective, std::span<const size_t> chosen,
                       std::vector<Term> terms, std::optional<double> ridge) {
  std::vector<float> targets(chosen.size());
  for (size_t i = 0; i < chosen.size(); ++i) targets[i] = linear_target(objective, chosen[i]);
  PolynomialFit fit = co_await solve(*objective.x, chosen, targets, std::move(terms), ridge, false);
  if (objective.link != Link::kIdentity) match_means(objective, chosen, fit.polynomial);
  co_return std::move(fit.polynomial);
}

Task<> add_scores(const Polynomial& polynomial, Objective& objective) {
  for (size_t i = 0; i < objective.scores.size(); ++i) {
    objective.scores[i] += static_cast<float>(polynomial(objective.x->row(i)));
    if (i % kRowsPerPause == 0) co_await Progress{share_of(i, objective.scores.size())};
  }
}

}  // namespace granulearn::iim
