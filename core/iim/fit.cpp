// Steps 2 to 4 of Section 2.3, and the held-out errors that intervals are made from.
#include <cmath>

#include "iim/global.hpp"
#include "iim/growth.hpp"
#include "iim/iim.hpp"
#include "iim/labels.hpp"
#include "iim/network.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

constexpr size_t kMostHeldRows = 4096;

struct Folds {
  size_t count = 0;
  size_t parts = 0;  ///< The rows are cut into this many parts, and each fold holds out another.
};

/// About a thousand held-out rows place a 90% bound to within a point.
Folds folds_for(size_t rows) {
  if (rows < 2000) return {std::min<size_t>(rows, 5), std::min<size_t>(rows, 6)};
  return {rows < 6000 ? 2U : 1U, std::max<size_t>(rows < 4000 ? 5 : 8, rows / kMostHeldRows)};
}

/// The budget for growing rules, in the units of `work_per_row`.
double work_for(size_t rows, size_t columns) {
  const auto cells = static_cast<double>(rows * (std::min<size_t>(columns, 32) + 2));
  return std::min((rows < 2000 ? 90e6 : 45e6) + (600 * cells), 3e9);
}

/// A held-out row's error with the polynomial alone, and what the rules took away from it.
struct Trial {
  double error = 0;
  double correction = 0;
  double optimism = 0;  ///< See `blind_polynomial`.
};

/// How much of the grown rules' corrections to keep, from 0 to 1. The held rows chose where to
/// stop, so they show a gain of a standard error or two even if there is nothing to learn.
double trust_in(std::span<const Trial> trials) {
  // With more rows, that luck is too small to do harm.
  constexpr size_t kEnoughTrials = 128;
  if (trials.size() >= kEnoughTrials) return 1;
  double sum = 0;
  double squares = 1e-300;
  for (const Trial& trial : trials) {
    const double gain = trial.correction * ((2 * trial.error) - trial.correction);
    sum += gain;
    squares += gain * gain;
  }
  return std::clamp((sum / std::sqrt(squares) - 1) / 1.5, 0.0, 1.0);
}

/// Fits the rules of a model that has its polynomial.
class LocalFit {
 public:
  LocalFit(Learned& model, const Rows& rows, double ridge)
      : model_(model),
        options_(model.options),
        rows_(rows),
        ridge_(ridge),
        random_(options_.seed, 1),
        count_(std::min(rows.size(), kMostRuleRows)),
        folds_(folds_for(count_)),
        grown_(options_.grow == true) {}

  Task<> run(size_t columns) {
    all_ = {.x = &rows_.x, .taught = indices(count_)};
    all_.wanted = co_await errors_of(model_.polynomial, rows_, count_).during(0, 0.02);
    if (options_.local != Local::kNone && !model_.features.empty()) {
      model_.contexts =
          Contexts({all_.wanted.begin(), all_.wanted.begin() + std::min(count_, kMostHeldRows)},
                   options_.contexts.value_or(1));
      survey_ = co_await Survey::of(rows_, model_.features, model_.polynomial, all_.wanted)
                    .during(0.02, 0.05);
    }
    // Grown rules are the average of the folds'. A single set is fitted once more, on all the rows.
    const size_t fits = folds_.count + (grown_ ? 0 : 1);
    const double work = work_for(count_, columns) / static_cast<double>(folds_.count);
    for (size_t fold = 0; fold < fits; ++fold) {
      co_await fit_fold(fold, work)
          .during(0.05 + (0.93 * share_of(fold, fits)), 0.05 + (0.93 * share_of(fold + 1, fits)));
    }
    const double trust = grown_ ? trust_in(trials_) : 1;
    if (trust == 0) model_.sets.clear();
    std::vector<double> sizes;
    sizes.reserve(trials_.size());
    for (const auto [error, correction, optimism] : trials_) {
      sizes.push_back(std::abs(error - (trust * correction) + optimism));
    }
    model_.held_out_errors = sorted(std::move(sizes));
    for (RuleSet& set : model_.sets) {
      label_rules(set, rows_.x, all_.taught);
      if (grown_) join_average(set, trust);
      co_await Progress{1};
    }
  }

 private:
  /// All the rows are taught after the last fold.
  [[nodiscard]] Lesson lesson_for(size_t fold) const {
    Lesson lesson = all_;
    if (fold == folds_.count) return lesson;
    const auto from = lesson.taught.begin() + (fold * count_ / folds_.parts);
    const auto to = lesson.taught.begin() + ((fold + 1) * count_ / folds_.parts);
    lesson.held.assign(from, to);
    lesson.taught.erase(from, to);
    return lesson;
  }

  Task<> fit_fold(size_t fold, double work) {
    Lesson lesson = lesson_for(fold);
    std::vector<float> optimism(count_);
    if (!lesson.held.empty()) co_await blind_polynomial(lesson, optimism).during(0, 0);
    const std::vector<float> errors = lesson.wanted;
    if (survey_ && grown_) {
      RuleSets sets = co_await grow_rules(lesson, *survey_, options_, work, random_);
      for (RuleSet& set : sets) model_.sets.push_back(std::move(set));
    } else if (survey_) {
      model_.sets.resize(1);
      model_.sets[0] = co_await fit_network(lesson, *survey_, model_.contexts, options_, random_);
      co_await subtract_outputs(model_.sets, rows_.x, lesson.held, lesson.wanted).during(1, 1);
    }
    for (const size_t row : lesson.held) {
      trials_.push_back({errors[row], errors[row] - lesson.wanted[row], optimism[row]});
    }
  }

  /// Gives `lesson` the errors of a polynomial that has not seen the held rows either. With few
  /// rows for each feature, some of its terms are there by luck and look good on the held rows too:
  /// `optimism` is what the errors gain if the terms are also chosen without those rows.
  Task<> blind_polynomial(Lesson& lesson, std::vector<float>& optimism) const {
    // With this many rows for each term, one row hardly moves the polynomial.
    constexpr size_t kRowsPerTerm = 50;
    if (kRowsPerTerm * (model_.polynomial.terms.size() + 1) > rows_.size()) {
      const Polynomial blind =
          co_await refit(rows_, lesson.taught, model_.polynomial.terms, ridge_);
      lesson.wanted = co_await errors_of(blind, rows_, count_);
    }
    if (rows_.size() > std::min<size_t>(512, 6 * model_.features.size())) co_return;
    Rows taught{rows_.x.take(lesson.taught), {}};
    for (const size_t row : lesson.taught) taught.y.push_back(rows_.y[row]);
    const PolynomialFit fit = co_await choose_polynomial(taught, model_.features, options_);
    for (const size_t row : lesson.held) {
      optimism[row] =
          static_cast<float>(rows_.y[row] - fit.polynomial(rows_.x.row(row))) - lesson.wanted[row];
    }
  }

  /// Gradient steps take a rule far from where it began, so it gets the context of what it now
  /// concludes. The folds' models are then averaged by scaling those conclusions.
  void join_average(RuleSet& set, double trust) const {
    for (size_t r = 0; r < set.size(); ++r)
      set.labels[r].context = model_.contexts.nearest(set.typical_conclusion(r));
    set.scale_conclusions(static_cast<float>(trust / static_cast<double>(folds_.count)));
  }

  Learned& model_;
  const Options& options_;
  const Rows& rows_;
  double ridge_;
  Random random_;
  size_t count_;  ///< The rows in use.
  Folds folds_;
  bool grown_;
  Lesson all_;
  std::vector<Trial> trials_;
  std::optional<Survey> survey_;  ///< Empty if there are to be no rules.
};

}  // namespace

Task<> Iim::fit(const Inputs& inputs, std::span<const double> targets, Options options,
                Notes& notes) {
  Learned& model = learned_;

  model.options = resolved(options, targets.size());
  GlobalFit global;
  {
    const Encoding encoding =
        co_await plan_encoding(inputs, targets, options, notes).during(0, 0.05);
    model.target = encoding.target;
    co_await fit_global(inputs, encoding, model.options, global).during(0.05, 0.2);
  }
  model.features = std::move(global.features);
  model.polynomial = std::move(global.fit.polynomial);
  LocalFit local(model, global.rows, global.fit.ridge);
  co_await local.run(inputs.kinds.size()).during(0.2, 1);
}

}  // namespace granulearn::iim
