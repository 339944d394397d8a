#include "eval/scores/metrics.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

#include "eval/scores/ranking.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

// Where each sum is in a tally.
constexpr size_t kRows = 0;
enum NumberSum : std::uint8_t {
  kSquaredError = 1,
  kAbsoluteError,
  kTarget,
  kSquaredTarget,
  kCovered,
  kNumberSums
};
constexpr size_t kLogLosses = 1;
constexpr size_t kFirstBin = 2;  // Confidence less correctness, by confidence.
constexpr size_t kBins = 10;     // As in Naeini et al.
enum ClassSum : std::uint8_t {
  kSupport,
  kChosen,
  kHits,
  kOwnPlacements,
  kOtherPlacements,
  kPrecisions,
  kClassSums
};

size_t at(size_t label, ClassSum sum) { return kFirstBin + kBins + (label * kClassSums) + sum; }

void add_class(const Outcomes& outcomes, size_t i, std::span<double> tally) {
  const auto actual = static_cast<size_t>(outcomes.actual[i]);
  const auto chosen = static_cast<size_t>(outcomes.predicted[i]);
  const double confidence = outcomes.uncertainty(i, chosen);
  const double hit = actual == chosen ? 1 : 0;
  tally[kLogLosses] += log_loss(outcomes.uncertainty(i, actual));
  tally[kFirstBin + std::min(kBins - 1, static_cast<size_t>(confidence * kBins))] +=
      confidence - hit;
  tally[at(actual, kSupport)] += 1;
  tally[at(chosen, kChosen)] += 1;
  tally[at(actual, kHits)] += hit;
}

}  // namespace

Choices score_names(TargetKind kind) {
  static constexpr auto kClass =
      std::to_array<std::string_view>({"accuracy", "balancedAccuracy", "f1", "logLoss", "auc",
                                       "averagePrecision", "calibrationError"});
  static constexpr auto kNumber =
      std::to_array<std::string_view>({"rmse", "mae", "r2", "coverage"});
  return kind == TargetKind::kClass ? Choices(kClass) : Choices(kNumber);
}

bool lower_is_better(TargetKind kind, size_t score) {
  if (kind == TargetKind::kNumber) return score == kRmse || score == kMae;
  return score == kLogLoss || score == kCalibrationError;
}

double log_loss(double probability) {
  constexpr double kLeastProbability = 1e-15;  // The customary floor, near a double's precision.
  return -logarithm(std::max(probability, kLeastProbability));
}

double unit_of(std::span<const double> targets) {
  double largest = 0;
  for (const double target : targets) largest = std::max(largest, std::abs(target));  // Skips NaN.
  return largest > 0 ? std::ldexp(1, std::ilogb(largest)) : 1;
}

Scorer::Scorer(const Truth& truth) : classes_(truth.classes.size()) {
  const std::vector<size_t> rows = truth.labelled();
  const auto count = static_cast<double>(rows.size());
  if (classes_ == 0) {
    unit_ = unit_of(truth.targets);
    for (const size_t row : rows) centre_ += truth.targets[row] / unit_;
    centre_ /= count;
    return;
  }
  const std::vector<double> counts = truth.class_counts(rows);
  const size_t commonest = first_greatest(counts);
  rarest_ = commonest;
  size_t present = 0;
  for (size_t label = 0; label < classes_; ++label) {
    if (counts[label] == 0) continue;
    ++present;
    if (counts[label] <= counts[rarest_]) rarest_ = label;
  }
  is_binary_ = present == 2;
  // A judgement, not a measurement: from here up, doing nothing reads as a good accuracy.
  constexpr double kDominantShare = 0.8;
  if (present > 1 && counts[commonest] > kDominantShare * count) {
    headline_ = is_binary_ ? kAveragePrecision : kBalancedAccuracy;
  }
}

size_t Scorer::tally_size() const {
  return classes_ > 0 ? at(classes_, kSupport) : size_t{kNumberSums};
}

void Scorer::add_number(const Outcomes& outcomes, size_t i, std::span<double> tally) const {
  const double actual = outcomes.actual[i];
  const double target = actual / unit_;
  const double error = (outcomes.predicted[i] / unit_) - target;
  tally[kSquaredError] += error * error;
  tally[kAbsoluteError] += std::abs(error);
  tally[kTarget] += target - centre_;
  tally[kSquaredTarget] += (target - centre_) * (target - centre_);
  if (outcomes.uncertainty(i, 0) <= actual && actual <= outcomes.uncertainty(i, 1)) {
    tally[kCovered] += 1;
  }
}

Task<> Scorer::add(const Outcomes& outcomes, std::span<const size_t> bucket_of,
                   Grid<double>& tallies) const {
  const auto tally_for = [&](size_t i) {
    return tallies.row(bucket_of.empty() ? 0 : bucket_of[outcomes.rows[i]]);
  };
  for (size_t i = 0; i < outcomes.size(); ++i) {
    tally_for(i)[kRows] += 1;
    if (classes_ > 0) {
      add_class(outcomes, i, tally_for(i));
    } else {
      add_number(outcomes, i, tally_for(i));
    }
  }
  // Placements are kept as offsets: from the area's chance value, 0.5, for the class's own rows,
  // and from the area for the other rows. A resample's area is then 0.5 plus the two means.
  for (size_t label = 0; label < classes_; ++label) {
    co_await Progress{share_of(label, classes_)};
    const Ranking ranking = ranking_of(outcomes, label);
    for (size_t i = 0; i < ranking.influences.size(); ++i) {
      const auto [placement, precision] = ranking.influences[i];
      const bool own = outcomes.actual[i] == static_cast<double>(label);
      const std::span<double> tally = tally_for(i);
      tally[at(label, own ? kOwnPlacements : kOtherPlacements)] +=
          placement - (own ? 0.5 : ranking.auc);
      tally[at(label, kPrecisions)] += precision;
    }
  }
}

Task<Tally> Scorer::tally(const Outcomes& outcomes) const {
  Grid<double> tallies(1, tally_size());
  co_await add(outcomes, {}, tallies);
  co_return std::move(tallies).release();
}

Scores Scorer::scores(std::span<const double> tally) const {
  assert(tally.size() == tally_size());
  if (classes_ > 0) return class_scores(tally);
  const double rows = tally[kRows];
  const double spread = tally[kSquaredTarget] - ratio(tally[kTarget] * tally[kTarget], rows);
  // A constant target leaves R2 undefined: it is then 1 for a perfect fit, and 0 for any other.
  const double perfect = tally[kSquaredError] == 0 ? 1 : 0;
  const bool varies = spread > 1e-12 * tally[kSquaredTarget];
  return {unit_ * std::sqrt(ratio(tally[kSquaredError], rows)),
          unit_ * ratio(tally[kAbsoluteError], rows),
          varies ? 1 - (tally[kSquaredError] / spread) : perfect, ratio(tally[kCovered], rows)};
}

Scores Scorer::class_scores(std::span<const double> tally) const {
  const double rows = tally[kRows];
  const auto average_precision = [&](size_t label) {
    return ratio(tally[at(label, kPrecisions)], tally[at(label, kSupport)]);
  };
  Scores scores(kCalibrationError + 1);
  double present = 0;
  for (size_t label = 0; label < classes_; ++label) {
    const double support = tally[at(label, kSupport)];
    if (support == 0) continue;
    const double hits = tally[at(label, kHits)];
    const OperatingPoint point{.true_positives = hits,
                               .false_positives = tally[at(label, kChosen)] - hits,
                               .false_negatives = support - hits};
    present += 1;
    scores[kAccuracy] += hits;
    scores[kBalancedAccuracy] += point.recall();
    scores[kMacroF1] += point.f1();
    scores[kAuc] += (tally[at(label, kOwnPlacements)] / support) +
                    ratio(tally[at(label, kOtherPlacements)], rows - support);
    scores[kAveragePrecision] += average_precision(label);
  }
  scores[kLogLoss] = tally[kLogLosses];
  for (const double bin : tally.subspan(kFirstBin, kBins))
    scores[kCalibrationError] += std::abs(bin);

  for (const size_t by_row : {kAccuracy, kLogLoss, kCalibrationError}) {
    scores[by_row] = ratio(scores[by_row], rows);
  }
  for (const size_t by_class : {kBalancedAccuracy, kMacroF1, kAuc, kAveragePrecision}) {
    scores[by_class] = ratio(scores[by_class], present);
  }
  // The commoner class would only lift the mean towards 1.
  if (is_binary_) scores[kAveragePrecision] = average_precision(rarest_);
  // A resample's areas are right to first order, which can overshoot.
  scores[kAuc] = std::clamp(0.5 + scores[kAuc], 0.0, 1.0);
  scores[kAveragePrecision] = std::clamp(scores[kAveragePrecision], 0.0, 1.0);
  return scores;
}

}  // namespace granulearn
