#include "iim/polynomial.hpp"

#include "base/random.hpp"
#include "iim/algebra.hpp"
#include "iim/ridge.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

/// The constant is a term of this size, so that the penalty on its weight is next to nothing.
constexpr double kConstantTerm = 64;
constexpr size_t kMostLinearTerms = 1024;
/// Up to this many terms, the full quadratic is fitted.
constexpr size_t kMostPaperTerms = 256;
constexpr size_t kMostAutoTerms = 96;
/// Products are sought among this many features.
constexpr size_t kMostFactors = 32;
constexpr size_t kPursuitRounds = 4;
constexpr size_t kMostScoutedRows = 2048;

Task<PolynomialFit> solve(const Rows& rows, std::span<const size_t> chosen, std::vector<Term> terms,
                          std::optional<double> ridge, bool judged) {
  std::vector<float> targets(chosen.size());
  for (size_t i = 0; i < chosen.size(); ++i) targets[i] = rows.y[chosen[i]];
  const Design design{terms.size() + 1, [&](size_t i, std::span<double> out) {
                        expand(terms, rows.x.row(chosen[i]), out);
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

/// Looks for terms that follow a set of errors, on the first rows.
class Scout {
 public:
  Scout(const Rows& rows, const Features& features)
      : features_(features),
        rows_(std::min(rows.size(), kMostScoutedRows)),
        columns_(features.size() + 1, whole_tiles(rows_)) {
    for (std::uint32_t j = 0; j < features.size(); ++j) linear_.push_back({j});
    for (size_t i = 0; i < rows_; ++i) {
      const float* const x = rows.x.row(i).data();
      float* cell = &columns_(0, i);
      for (size_t j = 0, count = features.size(); j < count; ++j, cell += columns_.columns())
        *cell = x[j];
      *cell = 1;
    }
  }

  [[nodiscard]] size_t rows() const { return rows_; }

  /// Every feature, or the `most` that follow `targets` best.
  [[nodiscard]] std::vector<Term> linear_terms(size_t most, std::span<const float> targets) const {
    if (linear_.size() <= most) return linear_;
    const std::vector<size_t> order = order_of(weakness(linear_, targets));
    std::vector<Term> terms(most);
    for (size_t k = 0; k < most; ++k) terms[k] = linear_[order[k]];
    return terms;
  }

  /// `terms`, and up to `most` more that follow their `errors` more closely than chance would.
  [[nodiscard]] std::vector<Term> extended(std::vector<Term> terms, std::span<const float> errors,
                                           bool products, size_t most) const {
    std::vector<Term> candidates = linear_;
    if (products) {
      const std::vector<size_t> order = order_of(weakness_as_factors(terms, errors));
      const size_t factors = std::min(order.size(), kMostFactors);
      add_products(features_, std::span(order).first(factors), candidates);
      for (size_t k = factors; k < order.size(); ++k)
        add_products(features_, {&order[k], 1}, candidates);
    }
    const std::vector<double> scores = weakness(candidates, errors);
    const double chance = 2 * std::log(static_cast<double>(candidates.size()) + 2);
    most += terms.size();
    for (const size_t k : order_of(scores)) {
      if (-scores[k] <= chance || terms.size() == most) break;
      const auto same = [&](const Term& term) {
        return term.first == candidates[k].first && term.second == candidates[k].second;
      };
      if (std::ranges::none_of(terms, same)) terms.push_back(candidates[k]);
    }
    return terms;
  }

 private:
  /// Minus the significance of each term, so that the best sorts first.
  [[nodiscard]] std::vector<double> weakness(std::span<const Term> terms,
                                             std::span<const float> errors) const {
    std::vector<float> padded(columns_.columns());
    std::ranges::copy(errors.first(rows_), padded.begin());
    std::vector<double> out(terms.size());
    for (size_t k = 0; k < terms.size(); ++k) {
      const size_t second = std::min<size_t>(terms[k].second, features_.size());
      out[k] = -significance(columns_.row(terms[k].first), columns_.row(second), padded);
    }
    return out;
  }

  /// A feature may belong in a product if it matters already, or if the errors grow with its size.
  [[nodiscard]] std::vector<double> weakness_as_factors(std::span<const Term> taken,
                                                        std::span<const float> errors) const {
    std::vector<float> sizes(rows_);
    float mean_size = 0;
    for (size_t i = 0; i < rows_; ++i) mean_size += sizes[i] = errors[i] * errors[i];
    for (float& size : sizes) size -= mean_size / static_cast<float>(rows_);
    std::vector<Term> squares = linear_;
    for (Term& term : squares) term.second = term.first;
    std::vector<double> out = weakness(linear_, errors);
    add_scaled(out, 1, weakness(squares, sizes));
    for (const Term& term : taken) {
      const double worth = static_cast<double>(rows_) * term.weight * term.weight;
      out[term.first] -= worth;
      if (term.second != Term::kAlone) out[term.second] -= worth;
    }
    return out;
  }

  const Features& features_;
  size_t rows_;
  Grid<float> columns_;  ///< A row for each feature, and then one of ones.
  std::vector<Term> linear_;
};

/// Fits `terms`, and then adds a few at a time, for at most `rounds`, while the error falls.
Task<PolynomialFit> pursue(const Rows& rows, const Scout& scout, const Options& options,
                           std::vector<Term> terms, size_t rounds) {
  const std::vector<size_t> all = indices(rows.size());
  PolynomialFit best{.error = HUGE_VAL};
  for (size_t round = 0;; ++round) {
    PolynomialFit fit = co_await solve(rows, all, std::move(terms), options.ridge, true)
                            .during(share_of(round, rounds + 1), share_of(round + 1, rounds + 1));
    if (round > 0 && fit.error >= best.error) break;
    best = std::move(fit);
    if (round == rounds) break;
    const std::vector<float> errors =
        co_await errors_of(best.polynomial, rows, scout.rows()).during(0, 0);
    terms = scout.extended(best.polynomial.terms, errors, options.global != Global::kLinear,
                           6U << round);
    if (terms.size() == best.polynomial.terms.size()) break;
  }
  co_return best;
}

/// Terms to start a search from, and how many rounds it gets.
struct Start {
  std::vector<Term> terms;
  size_t rounds = 0;
};

std::vector<Start> starts_for(const Rows& rows, const Features& features, const Options& options,
                              const Scout& scout, bool quick) {
  const bool paper = options.preset == Preset::kPaper;
  std::vector<Start> starts;
  if (!paper || options.global == Global::kNone)
    starts.push_back({{}, options.global == Global::kNone ? 0 : kPursuitRounds});
  if (quick || options.global == Global::kNone) return starts;

  const size_t most_linear = std::clamp<size_t>(4 * rows.size(), 128, kMostLinearTerms);
  Start linear{scout.linear_terms(most_linear, rows.y)};
  std::vector<Term> full = linear.terms;
  const size_t most = paper ? kMostPaperTerms : kMostAutoTerms;
  if (options.global == Global::kQuadratic) {
    if (full.size() <= most) add_products(features, indices(features.size()), full);
    // Each round is a solve of all the terms, so a wide table gets fewer.
    const size_t width = linear.terms.size();
    if (full.size() > most && (paper || width <= kMostPaperTerms))
      linear.rounds = width > 32 ? 2 : kPursuitRounds;
  }
  const bool quadratic = full.size() > linear.terms.size() && full.size() <= most;
  if (!paper || !quadratic) starts.push_back(std::move(linear));
  if (quadratic) starts.push_back({std::move(full)});
  return starts;
}

}  // namespace

Task<PolynomialFit> choose_polynomial(const Rows& rows, const Features& features,
                                      const Options& options, bool quick) {
  const Scout scout(rows, features);
  std::vector<Start> starts = starts_for(rows, features, options, scout, quick);
  PolynomialFit best;
  for (size_t k = 0; k < starts.size(); ++k) {
    PolynomialFit fit =
        co_await pursue(rows, scout, options, std::move(starts[k].terms), starts[k].rounds)
            .during(share_of(k, starts.size()), share_of(k + 1, starts.size()));
    if (k == 0 || fit.error < best.error) best = std::move(fit);
  }
  co_return best;
}

Task<Polynomial> refit(const Rows& rows, std::span<const size_t> chosen, std::vector<Term> terms,
                       std::optional<double> ridge) {
  co_return (co_await solve(rows, chosen, std::move(terms), ridge, false)).polynomial;
}

Task<std::vector<float>> errors_of(const Polynomial& polynomial, const Rows& rows, size_t count) {
  std::vector<float> errors(count);
  for (size_t i = 0; i < count; ++i) {
    errors[i] = static_cast<float>(rows.y[i] - polynomial(rows.x.row(i)));
    if (i % 1024 == 0) co_await Progress{share_of(i, count)};
  }
  co_return errors;
}

}  // namespace granulearn::iim
