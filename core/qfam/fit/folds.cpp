#include "qfam/fit/folds.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "numeric/statistics.hpp"
#include "prep/copies.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

/// The trials that a class should have, if it has the rows.
constexpr double kClassTrials = 50;
/// Rows times classes, times the folds that are only there for a rare class. It bounds their time.
constexpr double kAffordable = 100'000;

size_t fold_count(const TrainingSet& set) {
  if (set.rows() < 2 * Folds::kMost || set.classes() < 2) return 0;
  const auto rows = static_cast<double>(set.rows());
  double rarest = rows;
  for (const double own : set.class_rows) rarest = own >= 2 ? std::min(rarest, own) : rarest;
  const double for_rarest = std::min(Folds::kMost * kClassTrials / rarest,
                                     kAffordable / (rows * static_cast<double>(set.classes())));
  // The global stage costs as much again for each fold and each class, and a stream fits it often.
  const double outputs = set.classes() > 2 ? static_cast<double>(set.classes()) : 1;
  const double afforded = (set.columns.empty() ? 25 : 3) / outputs;
  const double wanted =
      std::min(std::max(Folds::kMost * tuning::kTrialRows / rows, for_rarest),
               std::max(afforded, set.columns.empty() ? 600 / rows * Folds::kMost : 0));
  return static_cast<size_t>(std::clamp<double>(std::round(wanted), 1, Folds::kMost));
}

}  // namespace

Folds::Folds(const TrainingSet& set, const Plan& plan, std::uint32_t seed)
    : count(plan.soft_vote ? fold_count(set) : 0),
      of_row(set.rows(), kMost),
      order(Random(seed, 4ULL << 32U).permutation(set.rows())),
      weights(set.classes()) {
  if (count == 0) return;
  const Copies copies =
      find_copies(set.inputs, std::vector<double>(set.labels.begin(), set.labels.end()));
  std::vector<size_t> turns = indices(set.classes());
  std::vector<double> held(set.classes());
  for (const size_t row : order) {
    const size_t label = set.label(row);
    if (set.class_rows[label] < 2) continue;
    std::uint8_t& fold = of_row[copies.original(row)];
    if (fold == kMost) fold = static_cast<std::uint8_t>(turns[label]++ % kMost);
    of_row[row] = fold;
    held[label] += fold < count ? 1 : 0;
  }
  const double share = 1.25 * tuning::kTrialRows / std::max(sum(held), 1.0);
  std::vector<double> taken(set.classes());
  for (const size_t row : order) {
    const size_t label = set.label(row);
    if (of_row[row] >= count || taken[label] >= std::max(share * held[label], kClassTrials))
      continue;
    trials.push_back(row);
    weights[label] = held[label] / ++taken[label];
  }
}

}  // namespace granulearn::qfam
