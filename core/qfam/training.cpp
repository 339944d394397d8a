#include "qfam/training.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/spread.hpp"
#include "numeric/statistics.hpp"
#include "qfam/lanes.hpp"
#include "qfam/members.hpp"
#include "qfam/relevance.hpp"

namespace granulearn::qfam {
namespace {

constexpr double kPaperVigilance = 0.9;

/// The default limits for each member.
constexpr size_t kPaperNodes = 32'768;
constexpr size_t kAutoNodes = 2560;

/// A small table can afford more members, and needs every row for the trials.
constexpr size_t kSmallTable = 3000;
constexpr size_t kTrialRows = 1500;
/// A trial by some of the members, which lack a fifth of the rows, is less sure than a vote by all.
constexpr float kWholeCommittee = 1.12F;
/// On a larger table than this, each row is dealt to only some of the members.
constexpr size_t kMemberRows = 10'000;

/// A member keeps this many axes at most, and drops this share of their total effect.
constexpr size_t kMemberAxes = 256;
constexpr double kDroppedEffect = 0.09;
/// A member's weights are multiplied by exponential random numbers to this power.
constexpr double kVariety = 0.6;

/// Vigilance allows a box this many times the usual distance between neighbours, which counts as
/// at least this share of the whole: in dense data, smaller boxes would only be more.
constexpr double kUnitsPerBox = 2.2;
constexpr double kLeastUnit = 0.015;

/// Below `kSmallTable`, a multiple of the five folds.
size_t default_members(size_t rows, size_t axes) {
  if (rows >= kSmallTable) return 8;
  if (rows * axes > 100'000) return 10;
  return rows > 1000 ? 20 : 30;
}

/// How much an axis parts rows. One on which nearly all rows agree is still kept if it is heavy,
/// and no axis counts for so much that the others are dropped beside it.
double effect_of(double weight, double spread) { return std::min(weight * (spread + 0.03), 3.0); }

/// Weights as whole lengths, without the lightest axes, which would only cost time.
std::vector<Gain> gains_from(const std::vector<double>& weights,
                             const std::vector<double>& spreads) {
  std::vector<double> effects = weights;
  for (size_t axis = 0; axis < effects.size(); ++axis)
    effects[axis] = effect_of(weights[axis], spreads[axis]);
  const std::vector<size_t> order = order_of(effects);
  double spare = kDroppedEffect * mean(effects) * static_cast<double>(effects.size());
  size_t dropped = 0;
  while (order.size() - dropped > kMemberAxes || effects[order[dropped]] < spare) {
    spare -= effects[order[dropped++]];
  }
  double kept = 0;
  for (size_t k = dropped; k < order.size(); ++k) kept += weights[order[k]];
  std::vector<Gain> gains;
  for (size_t k = dropped; k < order.size(); ++k) {
    const auto length = static_cast<std::int32_t>(weights[order[k]] / kept * kAutoLength);
    if (length > 0) gains.push_back({order[k], length});
  }
  return gains;
}

/// Each member weighs the axes its own way, so that their errors differ.
Network auto_member(const Survey& survey, Random& random) {
  std::vector<double> weights = survey.weights;
  for (double& weight : weights) {
    const double draw = 1e-4 - logarithm(1 - random.uniform());
    weight *= exponential(static_cast<float>(kVariety * logarithm(draw)));
  }
  return {gains_from(weights, survey.spreads), false};
}

Network paper_member(size_t axes) {
  std::vector<Gain> gains(axes);
  for (size_t axis = 0; axis < axes; ++axis) gains[axis] = {axis, kWhole};
  return {std::move(gains), true};
}

/// The median distance from a row to the third nearest that differs from it, among `rows`.
double neighbour_distance(const Grid<Place>& places, std::span<const size_t> rows,
                          const Survey& survey) {
  Network points(gains_from(survey.weights, survey.spreads), false);
  for (const size_t row : rows) {
    const Point point = points.point(places.row(row));
    points.add(point, point, {});
  }
  std::vector<double> distances;
  for (const size_t row : rows.first(std::min<size_t>(rows.size(), 200))) {
    points.boxes().scan(points.point(places.row(row)));
    std::array<double, 3> nearest = {kAutoLength, kAutoLength, kAutoLength};
    for (size_t other = 0; other < rows.size(); ++other) {
      double distance = points.boxes().least_span(other);
      if (distance == 0 || distance >= nearest.back()) continue;
      for (double& kept : nearest) {
        if (distance < kept) std::swap(distance, kept);
      }
    }
    distances.push_back(nearest.back());
  }
  const double median = distances.empty() ? 0 : quantile(sorted(distances), 0.5);
  return std::clamp(median, kLeastUnit * kAutoLength, kAutoLength / 3.0);
}

/// Chooses the rows that are left out, from the front of `order`.
void leave_out(MemberTraining& work, const Survey& survey, const Lesson& lesson,
               std::span<const size_t> order) {
  const size_t size = std::min(lesson.rows() / 5, kTrialRows);
  const size_t wanted = lesson.rows() < kSmallTable ? 5 : (size < kTrialRows ? 2 : 1);
  work.folds.resize(std::min(wanted, work.networks.size()));
  work.trial_places = work.places.take(order.first(size * work.folds.size()));
  for (size_t k = 0; k < work.trial_places.rows(); ++k) {
    const size_t row = order[k];
    work.folds[k / size].push_back(row);
    for (size_t axis = 0; axis < survey.weights.size(); ++axis) {
      work.trial_places(k, axis) +=
          fixed(survey.unlearned_shift(axis, lesson.inputs.cells.row(row), lesson.labels[row]));
    }
  }
}

void deal_rows(MemberTraining& work) {
  const size_t members = work.networks.size();
  const size_t rows = std::max<size_t>(work.labels.size(), 1);
  std::vector<size_t> class_rows(work.learners.size());
  for (const int label : work.labels) ++class_rows[static_cast<size_t>(label)];
  for (size_t label = 0; label < class_rows.size(); ++label) {
    if (class_rows[label] < 100) continue;  // A member must not miss a rare class.
    work.learners[label] =
        std::clamp<size_t>((members * kMemberRows + rows / 2) / rows, 1, members);
  }
}

void plan_auto(MemberTraining& work, const Survey& survey, const Lesson& lesson) {
  Random random(work.options.seed, 4ULL << 32U);
  for (Network& network : work.networks) network = auto_member(survey, random);
  const std::vector<size_t> order = random.sample(lesson.rows(), 2 * kSmallTable);
  const auto some = std::span(order).first(std::min<size_t>(order.size(), 1500));
  work.unit = neighbour_distance(work.places, some, survey);
  if (!work.options.vigilance) {
    work.options.vigilance = std::round(1e4 * (1 - (kUnitsPerBox * work.unit / kAutoLength))) / 1e4;
  }
  leave_out(work, survey, lesson, order);
  deal_rows(work);
}

}  // namespace

Options resolved(Options asked, size_t rows, size_t axes, size_t classes) {
  const bool paper = asked.preset == Preset::kPaper;
  size_t members = default_members(rows, axes);
  // Better a few networks that know each class than many that do not.
  if (asked.max_nodes) members = std::min(members, *asked.max_nodes / (32 + (4 * classes)));
  members = asked.members.value_or(paper ? 1 : std::max<size_t>(members, 1));
  if (asked.max_nodes) {
    members = std::clamp<size_t>(*asked.max_nodes / std::max<size_t>(classes, 1), 1, members);
  }
  asked.members = members;
  if (!asked.max_nodes) {
    asked.max_nodes = members * (paper ? kPaperNodes : std::max<size_t>(kAutoNodes, 8 * classes));
  }
  if (paper && !asked.vigilance) asked.vigilance = kPaperVigilance;
  if (!asked.choice_weight) asked.choice_weight = kChoiceWeight;
  return asked;
}

Task<Trained> train(Lesson lesson, Options asked) {
  const bool paper = asked.preset == Preset::kPaper;
  const size_t rows = lesson.rows();
  Survey surveyed = co_await survey(lesson, asked).during(0, 0.04);
  if (!paper) co_await learn_relevance(surveyed, lesson, asked.seed).during(0.04, 0.15);

  const size_t axes = surveyed.weights.size();
  MemberTraining work{.options = resolved(asked, rows, axes, lesson.classes),
                      .places = {rows, axes},
                      .labels = {lesson.labels.begin(), lesson.labels.end()},
                      .folds = {{}}};
  for (size_t row = 0; row < rows; ++row) {
    if (row % (1 + (100'000 / axes)) == 0) co_await Progress{0.15 + (0.05 * share_of(row, rows))};
    surveyed.space.locate(lesson.inputs.cells.row(row), work.places.row(row));
  }
  const size_t members = work.options.members.value_or(1);
  work.networks.assign(members, paper ? paper_member(axes) : Network());
  work.learners.assign(lesson.classes, members);
  if (!paper) plan_auto(work, surveyed, lesson);

  std::vector<MemberTraining::Result> results = co_await spread(work, members).during(0.2, 0.95);
  Trained trained{{.options = work.options, .space = std::move(surveyed.space), .unit = work.unit}};
  std::vector<Trial> trials(work.trial_places.rows());
  for (size_t m = 0; m < members; ++m) {
    trained.committee.members.push_back(std::move(results[m].network));
    size_t next = m % work.folds.size() * work.folds.front().size();
    for (const Trial& own : results[m].trials) {
      Trial& trial = trials[next++];
      trial.label = own.label;
      trial.ballots.insert(trial.ballots.end(), own.ballots.begin(), own.ballots.end());
    }
  }
  for (size_t k = 0; k < MemberTraining::kGrowthPoints; ++k) {
    GrowthPoint point{.rows = std::floor(share_of(k + 1, MemberTraining::kGrowthPoints) * rows)};
    if (point.rows <= (trained.growth.empty() ? 0 : trained.growth.back().rows)) continue;
    for (const MemberTraining::Result& result : results) point.nodes += result.growth[k];
    trained.growth.push_back(point);
  }
  if (!paper) {
    const double choice_weight = work.options.choice_weight.value_or(1);
    trained.committee.rule =
        co_await tune_vote(trials, lesson.classes, choice_weight).during(0.95, 1);
    if (work.folds.size() > 1) trained.committee.rule.sharpness *= kWholeCommittee;
  }
  co_return trained;
}

}  // namespace granulearn::qfam
