#include "iim/polynomial.hpp"

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "iim/ridge.hpp"

namespace granulearn::iim {
namespace {

/// The constant is a term of this size, so that the penalty on its weight is next to nothing.
constexpr double kConstantTerm = 64;
constexpr size_t kMostLinearTerms = 1024;
/// Up to this many terms, the full quadratic is fitted.
constexpr size_t kMostPaperTerms = 256;
constexpr size_t kMostAutoTerms = 96;
/// Products are sought among this many features.
constexpr size_t kMostFactors = 24;
constexpr size_t kPursuitRounds = 4;

Task<PolynomialFit> solve(const Rows& rows, std::span<const size_t> chosen, std::vector<Term> terms,
                          std::optional<double> ridge, bool judged) {
  std::vector<float> targets(chosen.size());
  for (size_t i = 0; i < chosen.size(); ++i) targets[i] = rows.y[chosen[i]];
  const Design design{terms.size() + 1, [&](size_t i, std::span<double> out) {
                        const std::span<const float> x = rows.x.row(chosen[i]);
                        for (size_t k = 0; k < terms.size(); ++k) out[k] = terms[k].value(x);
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

class Search {
 public:
  Search(const Rows& rows, const Features& features, const Options& options)
      : rows_(rows), features_(features), options_(options), all_(indices(rows.size())) {
    for (std::uint32_t j = 0; j < features.size(); ++j) linear_.push_back({j});
  }

  Task<PolynomialFit> fit(std::vector<Term> terms) const {
    return solve(rows_, all_, std::move(terms), options_.ridge, true);
  }

  /// Every feature, or those that follow the target best if there are too many.
  Task<std::vector<Term>> linear_terms() const {
    const size_t most = std::min(kMostLinearTerms, std::max<size_t>(128, 4 * rows_.size()));
    if (linear_.size() <= most) co_return linear_;
    const std::vector<size_t> order = order_of(co_await weakness(linear_, rows_.y));
    std::vector<Term> terms;
    for (size_t k = 0; k < most; ++k) terms.push_back(linear_[order[k]]);
    co_return terms;
  }

  /// Adds, a few at a time, the terms that follow the errors more closely than chance would.
  Task<PolynomialFit> pursue(PolynomialFit best) const {
    for (size_t round = 0; round < kPursuitRounds; ++round) {
      const std::vector<float> errors =
          co_await errors_of(best.polynomial, rows_, rows_.size()).during(0, 0);
      std::vector<Term> terms = best.polynomial.terms;
      const std::vector<Term> candidates = co_await candidates_for(terms, errors).during(0, 0);
      const std::vector<double> scores = co_await weakness(candidates, errors).during(0, 0);
      const double chance = 2 * std::log(static_cast<double>(candidates.size()) + 2);
      const size_t most = terms.size() + (6U << round);
      for (const size_t k : order_of(scores)) {
        if (-scores[k] > chance && terms.size() < most) terms.push_back(candidates[k]);
      }
      if (terms.size() == best.polynomial.terms.size()) break;
      PolynomialFit next = co_await fit(std::move(terms)).during(0, 0);
      if (next.error >= best.error) break;
      best = std::move(next);
    }
    co_return best;
  }

 private:
  /// Minus the squared t-statistic of each term against `errors`. Its variance is taken row by row,
  /// so that one row that is extreme in both does not pass for a pattern.
  Task<std::vector<double>> weakness(std::span<const Term> terms,
                                     std::span<const float> errors) const {
    std::vector<double> sums(terms.size());
    std::vector<double> squares(terms.size(), 1e-30);
    for (size_t i = 0; i < errors.size(); ++i) {
      for (size_t k = 0; k < terms.size(); ++k) {
        const double product = terms[k].value(rows_.x.row(i)) * errors[i];
        sums[k] += product;
        squares[k] += product * product;
      }
      if (i % 64 == 0) co_await Progress{0};
    }
    for (size_t k = 0; k < terms.size(); ++k) sums[k] *= -sums[k] / squares[k];
    co_return sums;
  }

  /// The terms not yet `taken`: features, squares, and products of the most promising features.
  Task<std::vector<Term>> candidates_for(std::span<const Term> taken,
                                         std::span<const float> errors) const {
    std::vector<Term> terms = linear_;
    if (options_.global != Global::kLinear) {
      std::vector<double> promise = co_await weakness(linear_, errors);
      // A feature that acts through a product shows in the squared errors, or its square does.
      std::vector<float> squared(errors.size());
      double mean_square = 0;
      for (const float error : errors)
        mean_square += error * error / static_cast<double>(errors.size());
      for (size_t i = 0; i < errors.size(); ++i)
        squared[i] = (errors[i] * errors[i]) - static_cast<float>(mean_square);
      std::vector<Term> squares = linear_;
      for (Term& term : squares) term.second = term.first;
      const std::vector<double> spread = co_await weakness(squares, squared);
      for (size_t j = 0; j < promise.size(); ++j) promise[j] += spread[j];
      for (const Term& term : taken) {
        const double worth = static_cast<double>(rows_.size()) * term.weight * term.weight;
        promise[term.first] -= worth;
        if (term.second != Term::kAlone) promise[term.second] -= worth;
      }
      const std::vector<size_t> order = order_of(promise);
      const size_t factors = std::min(order.size(), kMostFactors);
      add_products(features_, std::span(order).first(factors), terms);
      for (size_t k = factors; k < order.size(); ++k)
        add_products(features_, {&order[k], 1}, terms);
    }
    std::erase_if(terms, [&](const Term& term) {
      return std::ranges::any_of(taken, [&](const Term& other) {
        return other.first == term.first && other.second == term.second;
      });
    });
    co_return terms;
  }

  const Rows& rows_;
  const Features& features_;
  const Options& options_;
  std::vector<size_t> all_;
  std::vector<Term> linear_;
};

}  // namespace

Task<PolynomialFit> choose_polynomial(const Rows& rows, const Features& features,
                                      const Options& options) {
  const Search search(rows, features, options);
  if (options.global == Global::kNone) co_return co_await search.fit({});
  const bool paper = options.preset == Preset::kPaper;
  const std::vector<Term> linear = co_await search.linear_terms().during(0, 0);

  std::vector<Term> full = linear;
  if (options.global != Global::kLinear) {
    const size_t most = paper ? kMostPaperTerms : kMostAutoTerms;
    if (linear.size() < most) add_products(features, indices(features.size()), full);
    if (full.size() > most || full.size() == linear.size()) full.clear();
  }
  if (paper && !full.empty()) co_return co_await search.fit(full);

  PolynomialFit best = co_await search.fit(linear).during(0, 0.5);
  if (paper) co_return co_await search.pursue(std::move(best));
  PolynomialFit sparse =
      co_await search.pursue(co_await search.fit({}).during(0.5, 0.5)).during(0.5, 0.6);
  if (full.size() > linear.size()) {
    PolynomialFit quadratic = co_await search.fit(full).during(0.6, 1);
    if (quadratic.error < best.error) best = std::move(quadratic);
  } else if (linear.size() <= kMostPaperTerms || best.error < sparse.error) {
    best = co_await search.pursue(std::move(best)).during(0.6, 1);
  }
  co_return sparse.error < best.error ? sparse : best;
}

Task<double> quick_error(const Rows& rows, const Features& features, const Options& options) {
  const Search search(rows, features, options);
  co_return (co_await search.pursue(co_await search.fit({}))).error;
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
