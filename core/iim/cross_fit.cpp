#include "iim/cross_fit.hpp"

#include <cmath>

#include "global/trainer.hpp"
#include "iim/folds.hpp"
#include "iim/growth/growth.hpp"
#include "iim/growth/relevance.hpp"
#include "iim/rules/network.hpp"
#include "iim/rules/training.hpp"
#include "iim/tuning.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

class CrossFitter {
 public:
  CrossFitter(const Inputs& inputs, const Encoding& encoding, const GlobalFit& global,
              std::span<const double> dates, const Plan& plan, Iim& model)
      : inputs_(inputs),
        encoding_(encoding),
        global_(global),
        plan_(plan),
        model_(model),
        random_(plan.options.seed, 1),
        rows_(global.x.rows()),
        distinct_(std::min(encoding.distinct, rows_)),
        has_local_((plan.grows() || plan.network) && !global.features.empty()),
        has_additive_(plan.additive() && distinct_ >= kFewestAdditiveRows),
        folds_(make_folds(std::span(encoding.originals).first(rows_), distinct_, dates,
                          plan.grows() || has_additive_)) {
    out_.relevance.resize(global.features.size());
  }

  Task<CrossFit> run() {
    binned_ = co_await BinnedRows::of(global_.x, global_.features,
                                      plan_.grows() ? rows_ : std::min(rows_, kSurveyRows))
                  .during(0, 0.03);
    if (has_additive_) co_await prepare_additive().during(0.03, 0.06);
    const size_t fits = folds_.size() + (plan_.network ? 1 : 0);
    for (size_t k = 0; k < folds_.size(); ++k) {
      co_await fit_fold(folds_[k]).during(0.06 + (0.9 * share_of(k, fits)),
                                          0.06 + (0.9 * share_of(k + 1, fits)));
    }
    if (has_additive_) model_.additive = co_await additive_.finish().during(0, 0);
    if (has_local_ && plan_.network) {
      co_await fit_last_network().during(0.06 + (0.9 * share_of(fits - 1, fits)), 0.96);
    } else if (has_local_) {
      average_folds();
    }
    const std::vector<size_t> all = indices(rows_);
    for (RuleSet& set : model_.sets) {
      summarise_rules(set, global_.x, all);
      if (!plan_.network) name_contexts(set);
      co_await Progress{1};
    }
    model_.report.folds = folds_.size();
    co_return std::move(out_);
  }

 private:
  /// The additive stage sees the whole table, where the rows that are not in use have no weight.
  Task<> prepare_additive() {
    table_targets_.resize(inputs_.rows());
    table_weights_.resize(inputs_.rows());
    for (size_t i = 0; i < rows_; ++i) {
      table_targets_[encoding_.order[i]] = global_.y[i];
      table_weights_[encoding_.order[i]] = 1;
    }
    if (rows_ == inputs_.rows()) table_weights_.clear();
    co_await additive_.prepare({.inputs = &inputs_,
                                .targets = table_targets_,
                                .weights = table_weights_,
                                .link = global_.target.link,
                                .terms = {.curves = plan_.curves,
                                          .pairs = plan_.pairs,
                                          .words = plan_.words,
                                          .trends = !global_.date},
                                .seed = plan_.options.seed});
  }

  Task<> add_additive(const Fold& fold, Objective& objective) {
    const auto in_table = [&](std::vector<size_t> rows) {
      for (size_t& row : rows) row = encoding_.order[row];
      return rows;
    };
    const std::vector<size_t> held = in_table(fold.validation);
    const std::vector<size_t> unseen = in_table(fold.calibration);
    std::vector<double> offsets(inputs_.rows());
    for (size_t i = 0; i < rows_; ++i) offsets[encoding_.order[i]] = objective.scores[i];
    const Grid<double> scores = co_await additive_.fit_fold(held, offsets, unseen);
    for (size_t i = 0; i < rows_; ++i)
      objective.scores[i] = static_cast<float>(scores(encoding_.order[i], 0));
  }

  /// The polynomial as it would be without the held-out rows.
  Task<Polynomial> polynomial_for(const Objective& objective) const {
    const PolynomialFit& fit = global_.fit;
    if (rows_ >= kRowsPerTerm * (fit.polynomial.terms.size() + 1)) co_return fit.polynomial;
    co_return co_await refit(objective, objective.training, fit.polynomial.terms, fit.ridge);
  }

  /// With few rows for each feature, some terms are there by luck, and look good on the held-out
  /// rows too. This is what a row's score gains if the terms are also chosen without those rows.
  Task<std::vector<float>> selection_bias(const Objective& objective,
                                          const Polynomial& polynomial) const {
    std::vector<float> shifts(rows_);
    if (distinct_ > std::min(kProfileRows / 2, 6 * global_.features.size())) co_return shifts;
    std::vector<size_t> chosen = objective.training;
    std::erase_if(chosen, [&](size_t row) { return row >= distinct_; });
    const Grid<float> x = global_.x.take(chosen);
    std::vector<float> targets;
    targets.reserve(chosen.size());
    for (const size_t row : chosen) targets.push_back(linear_target(objective, row));
    const PolynomialFit fit = co_await choose_polynomial(x, targets, global_.features, plan_);
    const Polynomial other = co_await refit(objective, chosen, fit.polynomial.terms, fit.ridge);
    for (size_t row = 0; row < distinct_; ++row)
      shifts[row] = static_cast<float>(other(global_.x.row(row)) - polynomial(global_.x.row(row)));
    co_return shifts;
  }

  Task<> fit_fold(const Fold& fold) {
    Objective objective = global_.objective();
    objective.training = fold.training;
    objective.validation = fold.validation;
    const Polynomial polynomial = co_await polynomial_for(objective).during(0, 0.02);
    const std::vector<float> shifts = co_await selection_bias(objective, polynomial).during(0, 0);
    co_await add_scores(polynomial, objective).during(0.02, 0.03);
    const std::vector<double> relevance =
        co_await relevance_of(binned_, global_.features, polynomial, objective).during(0.03, 0.05);
    for (size_t j = 0; j < relevance.size(); ++j) out_.relevance[j] += relevance[j];
    // Curves and pairs that come first take the errors that rules would have taken more smoothly,
    // so they come last, unless the rules would be lost in what only the words explain.
    const bool additive_last = plan_.grows() && !(plan_.words && inputs_.has_texts());
    if (has_additive_ && !additive_last) co_await add_additive(fold, objective).during(0.05, 0.25);

    std::vector<float> globals = objective.scores;
    if (has_local_ && &fold == folds_.data()) cut_contexts(objective);
    if (has_local_ && plan_.network) {
      const RuleSet set = co_await network_for(objective, relevance).during(0.25, 1);
      for (const auto* rows : {&fold.validation, &fold.calibration})
        co_await add_outputs({&set, 1}, global_.x, *rows, objective.scores).during(1, 1);
    } else if (has_local_ && !fold.validation.empty()) {
      co_await grow(objective, relevance)
          .during(additive_last ? 0.05 : 0.25, additive_last ? 0.8 : 1);
    }
    if (has_additive_ && additive_last) {
      for (size_t i = 0; i < rows_; ++i) globals[i] -= objective.scores[i];
      co_await add_additive(fold, objective).during(0.8, 1);
      for (size_t i = 0; i < rows_; ++i) globals[i] += objective.scores[i];
    }

    for (const auto* rows : {&fold.validation, &fold.calibration}) {
      for (const size_t row : *rows) {
        if (row >= distinct_) break;
        out_.globals.push_back(globals[row] + shifts[row]);
        out_.held.push_back({.row = row,
                             .score = objective.scores[row] + shifts[row],
                             .calibrates = rows == &fold.calibration});
      }
    }
  }

  /// Step 2, on errors in units of the score.
  void cut_contexts(const Objective& objective) {
    std::vector<double> errors(std::min(rows_, kMostClusteredRows));
    for (size_t i = 0; i < errors.size(); ++i) {
      const double mean = mean_at(objective.link, objective.scores[i]);
      const double slope = slope_at(objective.link, mean);
      const double error = objective.y[i] - mean;
      errors[i] =
          error / (objective.link == Link::kIdentity ? 1 : slope + (std::abs(error) / 2) + 1e-9);
    }
    model_.contexts = Contexts(std::move(errors), plan_.contexts());
  }

  Task<RuleSet> network_for(const Objective& objective, std::span<const double> relevance) {
    Subspace subspace =
        relevant_subspace(global_.features, relevance, kMostNetworkInputs, !plan_.weigh_inputs);
    if (!plan_.weigh_inputs) std::ranges::fill(subspace.weights, 1.0F);
    co_return co_await fit_network(objective, subspace, model_.contexts, plan_, random_);
  }

  Task<> fit_last_network() {
    Objective objective = global_.objective();
    objective.training = indices(rows_);
    co_await add_scores(global_.fit.polynomial, objective).during(0, 0);
    global::Workspace workspace;
    for (size_t i = 0; i < rows_ && !model_.additive.empty(); ++i) {
      double score = 0;
      model_.additive.score(inputs_.row(encoding_.order[i]), {&score, 1}, workspace);
      objective.scores[i] += static_cast<float>(score);
      if (i % kRowsPerPause == 0) co_await Progress{0};
    }
    cut_contexts(objective);
    model_.sets.push_back(co_await network_for(objective, out_.relevance));
  }

  Task<> grow(Objective& objective, std::span<const double> relevance) {
    const auto cells =
        static_cast<double>(rows_ * (std::min(inputs_.kinds.size(), kMostGrownInputs) + 2));
    const double work = std::min(
        (folds_.size() > 2 ? kSmallTableWork : kBaseWork) + (kWorkPerCell * cells), kMostWork);
    const Growth growth{.plan = &plan_,
                        .rows = &binned_,
                        .features = &global_.features,
                        .relevance = relevance,
                        .work = work / static_cast<double>(folds_.size()),
                        .most_boxes = kMostBoxes / folds_.size()};
    Granules granules = co_await grow_granules(objective, growth, random_);
    for (RuleSet& set : granules.sets) model_.sets.push_back(std::move(set));
    for (Box& box : granules.boxes) merge_into(boxes_, std::move(box));
    model_.report.stop = std::max(model_.report.stop, granules.stop);
  }

  /// How much of the granules' corrections to keep, from 0 to 1. The validation rows chose where to
  /// stop, so they show a gain of a standard error or two even if there is nothing to learn.
  [[nodiscard]] double trust() const {
    const Link link = global_.target.link;
    double sum = 0;
    double squares = 1e-300;
    size_t count = 0;
    for (size_t k = 0; k < out_.held.size(); ++k) {
      if (out_.held[k].calibrates) continue;
      const double before = global_.y[out_.held[k].row] - mean_at(link, out_.globals[k]);
      const double after = global_.y[out_.held[k].row] - mean_at(link, out_.held[k].score);
      const double gain = (before * before) - (after * after);
      sum += gain;
      squares += gain * gain;
      ++count;
    }
    if (count >= kRowsForFullTrust) return 1;
    return std::clamp((sum / std::sqrt(squares) - 1) / 1.5, 0.0, 1.0);
  }

  /// Scores add up, so the mean of the folds' models is all their granules with smaller
  /// conclusions.
  void average_folds() {
    const double kept = trust();
    for (size_t k = 0; k < out_.held.size(); ++k)
      out_.held[k].score = out_.globals[k] + (kept * (out_.held[k].score - out_.globals[k]));
    if (kept == 0 || (model_.sets.empty() && boxes_.empty())) {
      model_.sets.clear();
      model_.report.stop = Report::Stop::kNoGain;
      return;
    }
    const auto factor = static_cast<float>(kept / static_cast<double>(folds_.size()));
    for (RuleSet& set : model_.sets) set.scale_conclusions(factor);
    for (Box& box : boxes_) box.conclusion *= factor;
    model_.boxes = Boxes(std::move(boxes_));
  }

  /// Gradient steps take a rule far from where it began, so it gets the context of what it
  /// concluded in its own fold.
  void name_contexts(RuleSet& set) const {
    for (size_t r = 0; r < set.size(); ++r) {
      set.summaries[r].context =
          model_.contexts.nearest(set.typical_conclusion(r) * static_cast<double>(folds_.size()));
    }
  }

  const Inputs& inputs_;
  const Encoding& encoding_;
  const GlobalFit& global_;
  const Plan& plan_;
  Iim& model_;
  Random random_;
  size_t rows_;
  size_t distinct_;
  bool has_local_;
  bool has_additive_;
  std::vector<Fold> folds_;
  BinnedRows binned_;
  std::vector<double> table_targets_;
  std::vector<double> table_weights_;
  global::Trainer additive_;
  std::vector<Box> boxes_;
  CrossFit out_;
};

}  // namespace

Task<CrossFit> cross_fit(const Inputs& inputs, const Encoding& encoding, const GlobalFit& global,
                         std::span<const double> dates, const Plan& plan, Iim& model) {
  CrossFitter fitter(inputs, encoding, global, dates, plan, model);
  co_return co_await fitter.run();
}

}  // namespace granulearn::iim
