#include "iim/training.hpp"

#include <cmath>

#include "iim/descent.hpp"
#include "iim/ridge.hpp"

namespace granulearn::iim {
namespace {

/// Training ends after this many checks in a row without a better result.
constexpr size_t kPatience = 4;
constexpr size_t kStepsPerBlend = 4;
/// The running average reaches back over about this share of the steps so far.
constexpr double kAveragedShare = 0.15;
constexpr double kFallingShare = 0.7;
constexpr size_t kMostUnknowns = 1024;
constexpr size_t kMostSolvedRows = 32768;

double mean_square(std::span<const float> values, std::span<const size_t> rows) {
  double sum = 0;
  for (const size_t row : rows) sum += values[row] * values[row];
  return sum / static_cast<double>(std::max<size_t>(rows.size(), 1));
}

Task<double> held_error(std::span<const RuleSet> sets, const Lesson& lesson) {
  std::vector<float> errors = lesson.wanted;
  co_await subtract_outputs(sets, *lesson.x, lesson.held, errors);
  co_return mean_square(errors, lesson.held);
}

/// Steps warm up, stay level for a while, and then fall to nothing.
Pace pace_at(size_t step, const Course& course, double errors, size_t rows) {
  const double level =
      std::min({share_of(step + 1, 10), 1.0, (1 - share_of(step, course.steps)) / kFallingShare});
  // The pull on the slopes acts as a prior, which counts for less as rows are added.
  constexpr double kPriorRows = 100;
  return {.premises = static_cast<float>(level * course.premises),
          .conclusions = static_cast<float>(level * course.conclusions * errors),
          .shrink = static_cast<float>(level * course.conclusions / 2 * kPriorRows /
                                       (kPriorRows + static_cast<double>(rows)))};
}

}  // namespace

double Lesson::size_of_errors() const { return std::sqrt(mean_square(wanted, taught)); }

Task<size_t> train(std::span<RuleSet> sets, const Lesson& lesson, Course course, Random& random) {
  std::vector<size_t> rows = lesson.taught;
  const size_t batch = std::min(course.batch, rows.size());
  const double errors = lesson.size_of_errors();
  // The steps are taken on a copy. What is judged and kept is its running average, which is free
  // of the noise of the last few batches.
  RuleSets moving(sets.begin(), sets.end());
  RuleSets average = moving;
  Descent descent(moving);
  double least = co_await held_error(sets, lesson).during(0, 0);
  double least_since_start = HUGE_VAL;
  size_t best_step = 0;
  size_t check = 1;
  size_t failures = 0;
  size_t next = random.below(rows.size());
  for (size_t step = 1; step <= course.steps && failures < kPatience; ++step, next += batch) {
    if (next + batch > rows.size()) {
      random.shuffle(rows);
      next = 0;
    }
    descent.step(*lesson.x, lesson.wanted, std::span(rows).subspan(next, batch),
                 pace_at(step - 1, course, errors, rows.size()));
    if (step % kStepsPerBlend != 0 && step < course.steps) continue;
    descent.blend_into(average, static_cast<float>(std::min(
                                    1.0, share_of(kStepsPerBlend, step) / kAveragedShare)));
    co_await Progress{share_of(step, course.steps)};

    // Checks come closer together at the start, where noisy tables stop.
    const double due = share_of(check, course.checks);
    if (share_of(step, course.steps) < due * due) continue;
    ++check;
    const double error = co_await held_error(average, lesson).during(0, 0);
    failures = error < least_since_start ? 0 : failures + 1;
    least_since_start = std::min(least_since_start, error);
    if (error < least || lesson.held.empty()) {
      least = error;
      best_step = step;
      std::ranges::copy(average, sets.begin());
    }
  }
  co_return best_step;
}

Task<double> solve_conclusions(RuleSet& set, const Lesson& lesson, std::optional<double> ridge) {
  // The inputs come in order of relevance, and with many rules only the first ones get slopes.
  const size_t slopes =
      set.kind == Local::kAnfn ? std::min(set.inputs.size(), (kMostUnknowns / set.size()) - 1) : 0;
  const size_t width = slopes + 1;
  std::vector<float> targets(std::min(lesson.taught.size(), kMostSolvedRows));
  for (size_t i = 0; i < targets.size(); ++i) targets[i] = lesson.wanted[lesson.taught[i]];
  Firing firing;
  const Design design{set.size() * width, [&](size_t i, std::span<double> out) {
                        fire(set, *lesson.x, {&lesson.taught[i], 1}, firing);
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

Task<> subtract_outputs(std::span<const RuleSet> sets, const Grid<float>& x,
                        std::span<const size_t> rows, std::span<float> errors) {
  constexpr size_t kRows = 64;
  Firing firing;
  for (size_t first = 0; first < rows.size(); first += kRows) {
    const std::span<const size_t> some = rows.subspan(first, std::min(kRows, rows.size() - first));
    for (const RuleSet& set : sets) {
      fire(set, x, some, firing);
      for (size_t i = 0; i < some.size(); ++i) errors[some[i]] -= firing.outputs[i];
    }
    if (first % (8 * kRows) == 0) co_await Progress{share_of(first, rows.size())};
  }
}

double work_per_row(std::span<const RuleSet> sets) {
  // Each rule costs as much again as 4 inputs, and each set as much as 4 rules.
  size_t work = 0;
  for (const RuleSet& set : sets) work += (set.padded_size() + 4) * (set.inputs.size() + 4);
  return static_cast<double>(work);
}

}  // namespace granulearn::iim
