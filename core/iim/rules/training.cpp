#include "iim/rules/training.hpp"

#include <cassert>
#include <cmath>

#include "iim/rules/descent.hpp"
#include "iim/tuning.hpp"
#include "numeric/ridge.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

Task<double> validation_loss(std::span<const RuleSet> sets, const Objective& objective) {
  std::vector<float> outputs(objective.scores.size());
  co_await add_outputs(sets, *objective.x, objective.validation, outputs);
  double sum = 0;
  for (const size_t row : objective.validation) sum += objective.loss(row, outputs[row]);
  co_return sum;
}

/// Steps warm up, stay level for a while, and then fall to nothing.
StepSizes sizes_at(size_t step, const Schedule& schedule, double errors, size_t rows) {
  const double level = std::min({share_of(step + 1, kWarmUpSteps), 1.0,
                                 (1 - share_of(step, schedule.steps)) / kFallingShare});
  // The decay of the slopes acts as a prior, which counts for less as rows are added.
  const double prior = kSlopePriorRows / (kSlopePriorRows + static_cast<double>(rows));
  return {.premises = static_cast<float>(level * schedule.premises),
          .conclusions = static_cast<float>(level * schedule.conclusions * errors),
          .shrink = static_cast<float>(level * schedule.conclusions / 2 * prior)};
}

}  // namespace

Task<size_t> back_propagate(std::span<RuleSet> sets, const Objective& objective, Schedule schedule,
                            Random& random) {
  assert(!objective.training.empty());
  std::vector<size_t> rows = objective.training;
  const size_t batch = std::min(schedule.batch, rows.size());
  const double errors = objective.size_of_errors();
  // The steps are taken on a copy. What is judged and kept is its running average, which is free
  // of the noise of the last few batches.
  RuleSets moving(sets.begin(), sets.end());
  RuleSets average = moving;
  Descent descent(moving);
  double least = co_await validation_loss(sets, objective).during(0, 0);
  double least_since_start = HUGE_VAL;
  size_t best_step = 0;
  size_t check = 1;
  size_t failures = 0;
  size_t next = random.below(rows.size());
  for (size_t step = 1; step <= schedule.steps && failures < kPatience; ++step, next += batch) {
    if (next + batch > rows.size()) {
      if (rows.size() <= kMostShuffledRows) random.shuffle(rows);
      next = 0;
    }
    descent.step(objective, std::span(rows).subspan(next, batch),
                 sizes_at(step - 1, schedule, errors, rows.size()));
    if (step % kStepsPerBlend != 0 && step < schedule.steps) continue;
    descent.blend_into(average, static_cast<float>(std::min(
                                    1.0, share_of(kStepsPerBlend, step) / kAveragedShare)));
    co_await Progress{share_of(step, schedule.steps)};

    // Checks come closer together at the start, where noisy tables stop.
    const double due = share_of(check, schedule.checks);
    if (share_of(step, schedule.steps) < due * due) continue;
    ++check;
    const double loss = co_await validation_loss(average, objective).during(0, 0);
    failures = loss < least_since_start ? 0 : failures + 1;
    least_since_start = std::min(least_since_start, loss);
    if (loss < least || objective.validation.empty()) {
      least = loss;
      best_step = step;
      std::ranges::copy(average, sets.begin());
    }
  }
  co_return best_step;
}

Task<double> solve_conclusions(RuleSet& set, const Objective& objective,
                               std::optional<double> ridge) {
  assert(objective.link == Link::kIdentity);
  // The inputs come in order of relevance, and with many rules only the first ones get slopes.
  const size_t slopes =
      set.kind == Local::kAnfn ? std::min(set.inputs.size(), (kMostUnknowns / set.size()) - 1) : 0;
  const size_t width = slopes + 1;
  std::vector<float> targets(std::min(objective.training.size(), kMostSolvedRows));
  for (size_t i = 0; i < targets.size(); ++i) targets[i] = objective.error(objective.training[i]);
  // With the premises fixed, Eq. 9 is linear in the conclusions.
  Firing firing;
  const Design design{set.size() * width, [&](size_t i, std::span<double> out) {
                        fire(set, *objective.x, {&objective.training[i], 1}, firing);
                        for (size_t r = 0; r < set.size(); ++r) {
                          out[r * width] = firing.strength(r);
                          for (size_t j = 0; j < slopes; ++j) {
                            const float centre = set.at(RuleSet::kCentre, j, r);
                            out[(r * width) + 1 + j] =
                                firing.strength(r) * (firing.inputs[j] - centre);
                          }
                        }
                      }};
  const RidgeFit fit = co_await fit_ridge(design, targets, ridge, true);
  for (size_t r = 0; r < set.size(); ++r) {
    set.parameters(set.offset_row(), r) = static_cast<float>(fit.weights[r * width]);
    for (size_t j = 0; j < slopes; ++j) {
      set.at(RuleSet::kSlope, j, r) = static_cast<float>(fit.weights[(r * width) + 1 + j]);
    }
  }
  co_return fit.error;
}

Task<> add_outputs(std::span<const RuleSet> sets, const Grid<float>& x,
                   std::span<const size_t> rows, std::span<float> scores) {
  constexpr size_t kRows = 64;
  Firing firing;
  for (size_t first = 0; first < rows.size(); first += kRows) {
    const std::span<const size_t> some = rows.subspan(first, std::min(kRows, rows.size() - first));
    for (const RuleSet& set : sets) {
      fire(set, x, some, firing);
      for (size_t i = 0; i < some.size(); ++i) scores[some[i]] += firing.outputs[i];
    }
    if (first % (8 * kRows) == 0) co_await Progress{share_of(first, rows.size())};
  }
}

size_t work_per_row(std::span<const RuleSet> sets) {
  // Each rule costs as much again as 4 inputs, and each set as much as 4 rules.
  size_t work = 0;
  for (const RuleSet& set : sets) work += (set.padded_size() + 4) * (set.inputs.size() + 4);
  return work;
}

}  // namespace granulearn::iim
