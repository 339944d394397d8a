#include "qfam/fit/training.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <utility>

#include "base/spread.hpp"
#include "global/trainer.hpp"
#include "numeric/exp_log.hpp"
#include "qfam/fit/folds.hpp"
#include "qfam/fit/members.hpp"
#include "qfam/fit/metric.hpp"
#include "qfam/space/relevance.hpp"
#include "qfam/tuning.hpp"
#include "qfam/vote/calibration.hpp"

namespace granulearn::qfam {
namespace {

using tuning::Size;

/// One network that learns every row.
constexpr Size kPublished{.members = 1, .rows = HUGE_VAL, .nodes = 32'768, .steps = 0};
/// However large the table, a member learns this many rows of a class that has them.
constexpr double kClassRows = 100;

/// `asked`, with what it leaves open taken from `size`.
Options resolved(Options asked, const Plan& plan, const Size& size, size_t classes) {
  auto members = static_cast<size_t>(size.members);
  // Better a few networks that know each class than many that do not.
  if (asked.max_nodes) members = std::min(members, *asked.max_nodes / (32 + (4 * classes)));
  members = asked.members.value_or(std::max<size_t>(members, 1));
  if (asked.max_nodes) {
    members = std::clamp<size_t>(*asked.max_nodes / std::max<size_t>(classes, 1), 1, members);
  }
  asked.members = members;
  asked.max_nodes = asked.max_nodes.value_or(std::min<size_t>(
      members * std::max(static_cast<size_t>(size.nodes), 8 * classes), 10'000'000));
  if (!plan.fitted_axes) asked.vigilance = asked.vigilance.value_or(kPaperVigilance);
  asked.choice_weight = asked.choice_weight.value_or(kChoiceWeight);
  asked.global = asked.global.value_or(plan.soft_vote ? Global::kAdditive : Global::kNone);
  return asked;
}

/// The share of the global stage's loss that the boxes save, of what can be saved: wrong labels
/// cost any model their entropy.
double gain_of(const Committee& pilot) {
  const auto classes = static_cast<double>(pilot.priors.size());
  const double other = pilot.rule.noise / classes;
  const double own = 1 - ((classes - 1) * other);
  const double entropy = -(own * logarithm(own)) - ((classes - 1) * other * logarithm(other));
  const Report& report = pilot.report;
  return (report.global_loss - report.loss) / (std::max(report.global_loss - entropy, 0.0) + 0.05);
}

class Fit {
 public:
  Fit(TrainingSet set, const Options& asked)
      : set_(std::move(set)),
        asked_(asked),
        plan_(plan_of(asked)),
        folds_(set_, plan_, asked.seed) {}

  Task<Trained> run();

 private:
  Task<> fit_stage();
  [[nodiscard]] Size size_at(double share) const;
  Task<Trained> grow(Options asked, double share);
  Task<> deal_rows(MemberTraining& work, const Layout& layout, const Size& size) const;
  Task<> calibrate_vote(Committee& committee, const MemberTraining& work,
                        std::span<MemberTraining::Result> results) const;

  TrainingSet set_;
  Options asked_;
  Plan plan_;
  Folds folds_;
  std::vector<double> priors_;
  global::Additive stage_;
  Grid<double> scores_;  ///< By row and output; out-of-fold for the rows of folds in use.
  Layout layout_;
};

Task<> Fit::fit_stage() {
  const std::vector<double> targets(set_.labels.begin(), set_.labels.end());
  global::Trainer trainer;
  const global::Problem problem{
      .inputs = &set_.inputs,
      .targets = targets,
      .classes = set_.classes(),
      .terms = {.curves = plan_.curves,
                .pairs = plan_.pairs &&
                         set_.classes() <= (set_.columns.empty() ? tuning::kPairClasses
                                                                 : tuning::kStreamPairClasses),
                .words = plan_.words,
                .cycles = plan_.calendar},
      .seed = asked_.seed};
  co_await trainer.prepare(problem).during(0, 0.15);
  for (size_t fold = 0; fold < folds_.count; ++fold) {
    std::vector<size_t> held;
    for (size_t row = 0; row < set_.rows(); ++row) {
      if (folds_.of_row[row] == fold) held.push_back(row);
    }
    const double from = 0.15 + (0.7 * share_of(fold, folds_.count));
    Grid<double> scores =
        co_await trainer.fit_fold(held).during(from, from + (0.7 * share_of(1, folds_.count)));
    if (fold == 0) {
      scores_ = std::move(scores);
      continue;
    }
    for (const size_t row : held) std::ranges::copy(scores.row(row), scores_.row(row).begin());
  }
  stage_ = co_await trainer.finish().during(0.85, 1);
  if (stage_.words.empty() || !set_.inputs.has_texts()) co_return;
  set_.sketches = {set_.rows(), kSketch};
  std::vector<double> by_class(set_.classes());
  for (size_t row = 0; row < set_.rows(); ++row) {
    if (row % 256 == 0) co_await Progress{1};
    std::ranges::copy_backward(scores_.row(row), by_class.end());
    draw_sketch(by_class, set_.sketches.row(row));
  }
}

/// `share` is 0 for the pilot and 1 for a full committee.
Size Fit::size_at(double share) const {
  if (!plan_.soft_vote) return kPublished;
  using tuning::kFull;
  using tuning::kPilot;
  // Members cost time in proportion to their rows. A stream pays for each of them at every row.
  const double afforded = kFull.members * std::sqrt(3000 / static_cast<double>(set_.rows()));
  const double members = set_.columns.empty()
                             ? std::clamp(afforded, kFull.members, tuning::kMostMembers)
                             : tuning::kStreamMembers;
  const auto between = [&](double from, double to) { return from + (share * (to - from)); };
  return {
      .members = std::max<double>(std::round(between(kPilot.members, members)), folds_.count),
      .rows = between(kPilot.rows, kFull.rows),
      .nodes = between(kPilot.nodes, kFull.nodes),
      .steps = between(kPilot.steps, set_.columns.empty() ? kFull.steps : tuning::kStreamSteps)};
}

/// Locates the rows that some member learns, and the trials.
Task<> Fit::deal_rows(MemberTraining& work, const Layout& layout, const Size& size) const {
  for (const double rows : set_.class_rows) {
    work.shares.push_back(
        std::max(size.rows / static_cast<double>(set_.rows()), kClassRows / (rows + 1e-9)));
  }
  const size_t members = work.networks.size();
  Random deal(asked_.seed, 2ULL << 32U);
  std::vector<size_t> rows;
  for (size_t row = 0; row < set_.rows(); ++row) {
    const double turn = deal.uniform();
    size_t member = 0;
    while (member < members && !work.learns(member, turn, set_.labels[row])) ++member;
    if (member == members) continue;
    rows.push_back(row);
    work.labels.push_back(set_.labels[row]);
    work.folds.push_back(folds_.of_row[row]);
    work.turns.push_back(turn);
  }
  const size_t learned = rows.size();
  work.fold_count = std::min(folds_.count, members);
  for (const size_t row : folds_.trials) {
    rows.push_back(row);
    work.trial_folds.push_back(folds_.of_row[row]);
  }
  const size_t axes = layout.weights.size();
  work.places = {learned, axes};
  work.trial_places = {folds_.trials.size(), axes};
  for (size_t k = 0; k < rows.size(); ++k) {
    if (k % (1 + (20'000 / axes)) == 0) co_await Progress{share_of(k, rows.size())};
    const std::span<Place> places =
        k < learned ? work.places.row(k) : work.trial_places.row(k - learned);
    layout.space.locate(set_.inputs.cells.row(rows[k]), set_.sketch(rows[k]), places);
    for (size_t axis = 0; k >= learned && axis < axes; ++axis) {
      if (layout.rates[axis].label >= 0)
        places[axis] += fixed(layout.unlearned_shift(set_, axis, rows[k]));
    }
  }
}

Task<> Fit::calibrate_vote(Committee& committee, const MemberTraining& work,
                           std::span<MemberTraining::Result> results) const {
  committee.rule = {.voters = tuning::kVoters, .weights = tuning::kTraitWeights};
  std::vector<Trial> trials;
  std::array<size_t, Folds::kMost> taken{};
  double weights = 0;
  for (const size_t row : folds_.trials) {
    const size_t fold = folds_.of_row[row];
    if (fold >= work.fold_count) continue;
    Trial& trial =
        trials.emplace_back(Trial{set_.label(row), folds_.weights[set_.label(row)], priors_});
    weights += trial.weight;
    if (!stage_.empty()) {
      trial.scores.front() = 0;
      std::ranges::copy_backward(scores_.row(row), trial.scores.end());
    }
    for (size_t member = fold; member < results.size(); member += work.fold_count) {
      const std::vector<Ballot> own = std::move(results[member].ballots[taken[fold]]);
      trial.ballots.insert(trial.ballots.end(), own.begin(), own.end());
    }
    ++taken[fold];
  }
  if (trials.empty()) co_return;
  for (Trial& trial : trials) trial.weight *= static_cast<double>(trials.size()) / weights;

  const size_t steps = plan_.calibration ? tuning::kCalibrationSteps : 0;
  VoteRule first = committee.rule;
  first.noise = tuning::kFirstNoise;
  if (!stage_.empty()) {
    // Where nearly all rows are of one class, so are nearly all votes, and they say little.
    const double others =
        1 - (std::ranges::max(set_.class_rows) / static_cast<double>(set_.rows()));
    const auto say = static_cast<float>(std::sqrt(std::clamp(20 * others, 0.01, 1.0)));
    first.box_weight = say * tuning::kFirstBoxWeight;
    first.global_weight = 1 - (say * (1 - tuning::kFirstGlobalWeight));
    first.floor = tuning::kFirstFloor;
  }
  Calibration found = co_await calibrate(trials, first, set_.classes(), steps).during(0, 0.8);
  committee.rule = std::move(found.rule);
  if (results.size() > 1 && work.fold_count > 1)
    committee.rule.box_weight *= tuning::kWholeCommittee;
  // lambda of Eq. 14 scales what a box's rating counts for.
  const auto emphasis = static_cast<float>(std::sqrt(
      (1 - committee.options.choice_weight.value_or(kChoiceWeight)) / (1 - kChoiceWeight)));
  committee.rule.weights[Ballot::kLogRows] *= emphasis;
  committee.rule.weights[Ballot::kLogQ] *= emphasis;
  Report& report = committee.report;
  report.held_out = static_cast<double>(trials.size());
  report.loss = found.loss;
  report.accuracy = std::min(found.accuracy, 1.0);
  if (stage_.empty()) co_return;
  for (Trial& trial : trials) trial.ballots.clear();
  first.global_weight = 1;
  const Calibration alone =
      co_await calibrate(trials, first, set_.classes(), steps / 2).during(0.8, 1);
  report.global_loss = alone.loss;
}

Task<Trained> Fit::grow(Options asked, double share) {
  const Size size = size_at(share);
  Layout layout = layout_;
  if (plan_.relevance) {
    // Weights that had seen the trials would flatter the boxes. A small table cannot spare them.
    std::vector<size_t> rows = folds_.order;
    if (folds_.count <= 2)
      std::erase_if(rows, [&](size_t row) { return folds_.of_row[row] < folds_.count; });
    co_await learn_relevance(layout, set_, rows, size.steps, asked.seed).during(0, 0.35);
  }
  MemberTraining work{.options = resolved(std::move(asked), plan_, size, set_.classes())};
  work.networks.resize(work.options.members.value_or(1));
  co_await deal_rows(work, layout, size).during(0.35, 0.42);

  Trained trained{{.plan = plan_,
                   .priors = priors_,
                   .report = {.rows = static_cast<double>(set_.rows()), .size = share}}};
  Committee& committee = trained.committee;
  if (plan_.fitted_axes) {
    Random random(work.options.seed, 7ULL << 32U);
    const Metric metric(layout, work.places, random);
    for (Network& network : work.networks) network = {metric.varied(layout, random), false};
    committee.metric = metric.gains;
    committee.unit = work.unit = metric.unit * metric.length;
    work.options.vigilance = work.options.vigilance.value_or(
        std::round(1e4 * (1 - (tuning::kUnitsPerBox * metric.unit))) / 1e4);
  } else {
    std::vector<Gain> gains(layout.weights.size());
    for (size_t axis = 0; axis < gains.size(); ++axis) gains[axis] = {axis, kWhole};
    std::ranges::fill(work.networks, Network(std::move(gains), true));
  }
  committee.options = work.options;
  committee.space = std::move(layout.space);

  std::vector<MemberTraining::Result> results =
      co_await spread(work, work.networks.size()).during(0.42, 0.9);
  for (size_t k = 0; k < MemberTraining::kGrowthPoints; ++k) {
    GrowthPoint point{
        .rows = std::floor(share_of(k + 1, MemberTraining::kGrowthPoints) * committee.report.rows)};
    if (point.rows <= (trained.growth.empty() ? 0 : trained.growth.back().rows)) continue;
    for (const MemberTraining::Result& result : results) point.nodes += result.growth[k];
    trained.growth.push_back(point);
  }
  for (MemberTraining::Result& result : results)
    committee.members.push_back(std::move(result.network));
  co_await calibrate_vote(committee, work, results).during(0.9, 1);
  co_return trained;
}

Task<Trained> Fit::run() {
  for (const double rows : set_.class_rows) {
    priors_.push_back(logarithm((rows + 0.5) / static_cast<double>(set_.rows())));
  }
  double done = 0;
  if (plan_.has_global() && folds_.count > 0) {
    done = 0.35;
    co_await fit_stage().during(0, done);
  }
  layout_ = co_await lay_out(set_, plan_, asked_.seed).during(done, done + 0.05);
  done += 0.05;

  // On a small table boxes are cheap, and held-out rows too few to rule them out.
  double share = std::clamp(1.5 - (static_cast<double>(set_.rows()) / 2000), 0.0, 1.0);
  // With many classes a pilot has too few rows of each to show what boxes can do.
  if (set_.sketches.rows() == 0)
    share = std::clamp((static_cast<double>(set_.classes()) - 3) / 6, share, 1.0);
  if (stage_.empty() || !plan_.sizing) share = 1;
  Trained trained;
  if (share < 1) {
    // The pilot ignores the options that it is there to set, so that giving them back is no change.
    Options open = asked_;
    open.members = open.max_nodes = std::nullopt;
    open.vigilance.reset();
    trained = co_await grow(open, 0).during(done, done + 0.15);
    done += 0.15;
    // With more classes the stage takes longer, and boxes cost less beside it.
    const double gain =
        gain_of(trained.committee) * std::sqrt(static_cast<double>(set_.classes() - 1));
    const double earned = (gain - tuning::kLeastGain) / (tuning::kFullGain - tuning::kLeastGain);
    if (earned > share) share = std::min(earned, 1.0);
  }
  if (share > 0 || asked_.members || asked_.max_nodes || asked_.vigilance) {
    trained = co_await grow(asked_, share).during(done, 1);
  }
  trained.committee.stage = std::move(stage_);
  co_return trained;
}

}  // namespace

Committee empty_committee(const Options& asked) {
  const Plan plan = plan_of(asked);
  return {.options = resolved(asked, plan, plan.soft_vote ? tuning::kFull : kPublished, 0),
          .plan = plan,
          .space = {.linear = !plan.fitted_axes}};
}

Task<Trained> train(const Inputs& inputs, std::span<const int> labels,
                    std::span<const Column> columns, Options asked) {
  assert(!labels.empty() && labels.size() == inputs.rows());
  TrainingSet set{.inputs = inputs, .labels = labels, .columns = columns};
  set.class_rows.resize(static_cast<size_t>(std::ranges::max(labels)) + 1);
  for (size_t row = 0; row < set.rows(); ++row) set.class_rows[set.label(row)] += 1;
  Fit fit(std::move(set), asked);
  co_return co_await fit.run();
}

}  // namespace granulearn::qfam
