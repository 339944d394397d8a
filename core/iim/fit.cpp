// The steps of Section 2.3, and the held-out errors that intervals are made from.
#include <cmath>

#include "base/error.hpp"
#include "base/statistics.hpp"
#include "iim/growth.hpp"
#include "iim/iim.hpp"
#include "iim/labels.hpp"
#include "iim/network.hpp"

namespace granulearn::iim {
namespace {

/// Rules learn from at most this many rows: their budget would not reach more.
constexpr size_t kMostRuleRows = 1U << 18U;
constexpr size_t kMostHeldRows = 4096;

struct Folds {
  size_t count = 0;
  size_t parts = 0;  ///< The rows are cut into this many parts, and each fold holds out another.
};

/// About a thousand held-out rows place a 90% bound to within a point.
Folds folds_for(size_t rows) {
  if (rows < 2000) return {std::min<size_t>(rows, 5), std::min<size_t>(rows, 8)};
  return {rows < 6000 ? 2U : 1U, std::max<size_t>(rows < 4000 ? 5 : 8, rows / kMostHeldRows)};
}

/// The budget for growing rules, in the units of `work_per_row`.
double work_for(size_t rows, size_t columns) {
  const auto cells = static_cast<double>(rows * (std::min<size_t>(columns, 32) + 2));
  return 1 * std::min(70e6 + (700 * cells), 3e9);
}

/// The first rows, and every later one that is far out: a polynomial that had not seen those could
/// take any value there.
std::vector<size_t> rows_for_polynomial(const Rows& rows, size_t first) {
  std::vector<size_t> chosen;
  for (size_t i = 0; i < rows.size() && chosen.size() < 4 * first; ++i) {
    if (i < first || std::ranges::any_of(rows.x.row(i), [](float x) { return std::abs(x) > 4; }))
      chosen.push_back(i);
  }
  return chosen;
}

class Fitter {
 public:
  explicit Fitter(Learned& model)
      : model_(model), options_(model.options), random_(options_.seed, 1) {}

  /// Step 1.
  Task<> fit_global(const Inputs& inputs, const Encoding& encoding) {
    const size_t total = encoding.order.size();
    const size_t sample = std::min(total, std::max<size_t>(2048, 8 * encoding.features.size()));
    model_.target = encoding.target;
    model_.features = encoding.features;
    rows_ = co_await encode_rows(inputs, encoding, encoding.features, sample).during(0, 0);
    if (!encoding.logged.empty()) {
      Rows logged = co_await encode_rows(inputs, encoding, encoding.logged, sample).during(0, 0);
      const double plain_error =
          co_await quick_error(rows_, encoding.features, options_).during(0, 0.1);
      const double logged_error =
          co_await quick_error(logged, encoding.logged, options_).during(0.1, 0.2);
      // Logarithms also tame outliers and spread rules evenly, so they win a close call.
      if (logged_error < 1.02 * plain_error) {
        model_.features = encoding.logged;
        rows_ = std::move(logged);
      }
    }
    PolynomialFit fit =
        co_await choose_polynomial(rows_, model_.features, options_).during(0.2, 0.6);
    ridge_ = fit.ridge;
    model_.polynomial = std::move(fit.polynomial);
    if (sample == total) co_return;

    // Grown rules mend what a polynomial from a sample gets wrong.
    const bool grown = options_.grow == true;
    rows_ = co_await encode_rows(inputs, encoding, model_.features,
                                 grown ? std::min(total, kMostRuleRows) : total)
                .during(0.6, 0.7);
    const size_t enough = std::max({2 * sample, total / 8, 16 * model_.polynomial.terms.size()});
    const std::vector<size_t> chosen = rows_for_polynomial(rows_, grown ? enough : total);
    model_.polynomial =
        co_await refit(rows_, chosen, model_.polynomial.terms, ridge_).during(0.7, 1);
  }

  /// Steps 2 to 4.
  Task<> fit_local(size_t columns) {
    const size_t rows = std::min(rows_.size(), kMostRuleRows);
    Lesson all{&rows_.x,
               co_await errors_of(model_.polynomial, rows_, rows).during(0, 0.02),
               indices(rows),
               {}};
    std::optional<Survey> survey;
    if (options_.local != Local::kNone) {
      model_.contexts =
          Contexts({all.wanted.begin(), all.wanted.begin() + std::min(rows, kMostHeldRows)},
                   options_.contexts.value_or(1));
      if (!model_.features.empty()) {
        survey = co_await Survey::of(rows_, model_.features, model_.polynomial, all.wanted)
                     .during(0.02, 0.05);
      }
    }
    const bool grown = options_.grow == true;
    const Folds folds = folds_for(rows);
    const size_t fits = folds.count + (grown ? 0 : 1);
    const auto done = [&](size_t count) { return 0.05 + (0.93 * share_of(count, fits)); };
    for (size_t fold = 0; fold < folds.count; ++fold) {
      Lesson lesson =
          co_await hold_out(all, fold * rows / folds.parts, (fold + 1) * rows / folds.parts)
              .during(0, 0);
      const std::vector<float> optimism = co_await selection_optimism(lesson).during(0, 0);
      if (survey && grown) {
        const double work = work_for(rows, columns) / static_cast<double>(folds.count);
        for (RuleSet& set : co_await grow_rules(lesson, *survey, options_, work, random_)
                                .during(done(fold), done(fold + 1))) {
          set.scale_conclusions(1 / static_cast<float>(folds.count));
          model_.sets.push_back(std::move(set));
        }
      } else if (survey) {
        const RuleSet set =
            co_await fit_network(lesson, *survey, model_.contexts, options_, random_)
                .during(done(fold), done(fold + 1));
        co_await subtract_outputs({&set, 1}, rows_.x, lesson.held, lesson.wanted).during(0, 0);
      }
      for (const size_t row : lesson.held) {
        model_.held_out_errors.push_back(
            std::abs(lesson.wanted[row] + (optimism.empty() ? 0 : optimism[row])));
      }
    }
    model_.held_out_errors = sorted(std::move(model_.held_out_errors));
    if (survey && !grown) {
      model_.sets.push_back(co_await fit_network(all, *survey, model_.contexts, options_, random_)
                                .during(done(folds.count), done(fits)));
    }
    for (RuleSet& set : model_.sets)
      co_await label_rules(set, all, grown ? &model_.contexts : nullptr).during(1, 1);
  }

 private:
  /// The lesson for a fold, with the errors of a polynomial that has not seen the held rows either.
  Task<Lesson> hold_out(const Lesson& all, size_t from, size_t to) const {
    Lesson lesson{all.x, all.wanted, {}, {}};
    for (const size_t row : all.taught)
      (row >= from && row < to ? lesson.held : lesson.taught).push_back(row);
    // With this many rows for each term, one row hardly moves the polynomial.
    constexpr size_t kRowsPerTerm = 50;
    if (kRowsPerTerm * (model_.polynomial.terms.size() + 1) > rows_.size()) {
      const Polynomial blind =
          co_await refit(rows_, lesson.taught, model_.polynomial.terms, ridge_);
      lesson.wanted = co_await errors_of(blind, rows_, all.wanted.size());
    }
    co_return lesson;
  }

  /// With few rows for each feature, some terms are chosen by luck, and look good on the held rows
  /// too. This is what the errors gain if the terms are chosen without them; empty if rows abound.
  Task<std::vector<float>> selection_optimism(const Lesson& lesson) const {
    if (rows_.size() > std::min<size_t>(512, 6 * model_.features.size())) co_return {};
    Rows taught{rows_.x.take(lesson.taught), {}};
    for (const size_t row : lesson.taught) taught.y.push_back(rows_.y[row]);
    const PolynomialFit fit = co_await choose_polynomial(taught, model_.features, options_);
    std::vector<float> errors = co_await errors_of(fit.polynomial, rows_, rows_.size());
    for (size_t i = 0; i < errors.size(); ++i) errors[i] -= lesson.wanted[i];
    co_return errors;
  }

  Learned& model_;
  const Options& options_;
  Random random_;
  Rows rows_;
  double ridge_ = 0;
};

}  // namespace

Task<Iim> Iim::fit(const Inputs& inputs, std::span<const double> targets, Options options,
                   Notes& notes) {
  if (targets.size() < 2) {
    fail(Code::kTooFewRows,
         {"IIM needs at least 2 rows with a target, and got ", targets.size(), "."});
  }
  Iim model;
  model.learned_.options = resolved(options, targets.size());
  Fitter fitter(model.learned_);
  {
    const Encoding encoding =
        co_await plan_encoding(inputs, targets, options, notes).during(0, 0.05);
    co_await fitter.fit_global(inputs, encoding).during(0.05, 0.2);
  }
  co_await fitter.fit_local(inputs.kinds.size()).during(0.2, 1);
  co_return model;
}

}  // namespace granulearn::iim
