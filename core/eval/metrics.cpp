#include "eval/metrics.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.hpp"
#include "eval/roc.hpp"

namespace granulearn {
namespace {

// Where each sum is in a tally.
constexpr size_t kRows = 0;
enum NumberSum : std::uint8_t {
  kSquaredError = 1,
  kAbsoluteError,
  kTarget,
  kSquaredTarget,
  kNumberSums
};
constexpr size_t kLogLoss = 1;
constexpr size_t kFirstBin = 2;  // Confidence less correctness, by confidence.
constexpr size_t kBins = 10;
enum ClassSum : std::uint8_t { kSupport, kChosen, kHits, kOwnRank, kOtherRank, kClassSums };

size_t at(size_t label, ClassSum sum) { return kFirstBin + kBins + (label * kClassSums) + sum; }

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

double f1(double hits, double support, double chosen) { return ratio(2 * hits, support + chosen); }

void add_class_row(const Outcomes& outcomes, size_t i, std::span<double> tally) {
  constexpr double kLeastProbability = 1e-15;
  const auto actual = static_cast<size_t>(outcomes.actual[i]);
  const auto chosen = static_cast<size_t>(outcomes.predicted.values[i]);
  const auto shares = outcomes.predicted.probabilities.row(i);
  const double hit = actual == chosen ? 1 : 0;
  tally[kLogLoss] -= std::log(std::max(shares[actual], kLeastProbability));
  tally[kFirstBin + std::min(kBins - 1, static_cast<size_t>(shares[chosen] * kBins))] +=
      shares[chosen] - hit;
  tally[at(actual, kSupport)] += 1;
  tally[at(chosen, kChosen)] += 1;
  tally[at(actual, kHits)] += hit;
}

}  // namespace

Choices score_names(TargetKind kind) {
  static constexpr auto kClass = std::to_array<std::string_view>(
      {"accuracy", "balancedAccuracy", "f1", "logLoss", "auc", "calibrationError"});
  static constexpr auto kNumber = std::to_array<std::string_view>({"rmse", "mae", "r2"});
  return kind == TargetKind::kClass ? Choices(kClass) : Choices(kNumber);
}

bool lower_is_better(std::string_view score) {
  return score == "logLoss" || score == "calibrationError" || score == "rmse" || score == "mae";
}

Scorer::Scorer(const Truth& truth) : classes_(truth.classes.size()) {
  if (classes_ > 0) return;
  const std::vector<size_t> rows = truth.labelled();
  double largest = 0;
  for (const size_t row : rows) largest = std::max(largest, std::abs(truth.targets[row]));
  if (largest > 0) unit_ = std::ldexp(1, std::ilogb(largest));
  for (const size_t row : rows) centre_ += truth.targets[row] / unit_;
  centre_ /= static_cast<double>(rows.size());
}

Choices Scorer::names() const {
  return score_names(classes_ > 0 ? TargetKind::kClass : TargetKind::kNumber);
}

size_t Scorer::tally_size() const {
  return classes_ > 0 ? at(classes_, kSupport) : size_t{kNumberSums};
}

Task<> Scorer::add(const Outcomes& outcomes, std::span<const size_t> bucket_of,
                   Grid<double>& tallies, bool ranked) const {
  const auto tally_for = [&](size_t i) {
    return tallies.row(bucket_of.empty() ? 0 : bucket_of[outcomes.rows[i]]);
  };
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const std::span<double> tally = tally_for(i);
    tally[kRows] += 1;
    if (classes_ > 0) {
      add_class_row(outcomes, i, tally);
      continue;
    }
    const double target = outcomes.actual[i] / unit_;
    const double error = (outcomes.predicted.values[i] / unit_) - target;
    tally[kSquaredError] += error * error;
    tally[kAbsoluteError] += std::abs(error);
    tally[kTarget] += target - centre_;
    tally[kSquaredTarget] += (target - centre_) * (target - centre_);
  }
  // Ranks are kept as offsets from the area's chance value, 0.5, for the class's own rows, and
  // from the area for the other rows: a resample's area is then 0.5 plus the two means.
  for (size_t label = 0; ranked && label < classes_; ++label) {
    co_await Progress{share_of(label, classes_)};
    const Roc roc = roc_of(outcomes, label);
    for (size_t i = 0; i < roc.placements.size(); ++i) {
      const bool own = outcomes.actual[i] == static_cast<double>(label);
      tally_for(i)[at(label, own ? kOwnRank : kOtherRank)] +=
          roc.placements[i] - (own ? 0.5 : roc.area);
    }
  }
}

Task<Tally> Scorer::tally(const Outcomes& outcomes) const {
  Grid<double> tallies(1, tally_size());
  co_await add(outcomes, {}, tallies);
  co_return std::move(tallies).release();
}

std::vector<double> Scorer::scores(std::span<const double> tally) const {
  if (classes_ > 0) return class_scores(tally);
  const double rows = tally[kRows];
  const double spread = tally[kSquaredTarget] - ratio(tally[kTarget] * tally[kTarget], rows);
  // A constant target leaves R2 undefined: it is then 1 for a perfect fit, and 0 for any other.
  const double perfect = tally[kSquaredError] == 0 ? 1 : 0;
  const bool varies = spread > 1e-12 * tally[kSquaredTarget];
  return {unit_ * std::sqrt(ratio(tally[kSquaredError], rows)),
          unit_ * ratio(tally[kAbsoluteError], rows),
          varies ? 1 - (tally[kSquaredError] / spread) : perfect};
}

std::vector<double> Scorer::class_scores(std::span<const double> tally) const {
  const double rows = tally[kRows];
  double present = 0;
  double hits = 0;
  double recall = 0;
  double f1_sum = 0;
  double above_chance = 0;
  for (size_t label = 0; label < classes_; ++label) {
    const double support = tally[at(label, kSupport)];
    if (support == 0) continue;
    const double own_hits = tally[at(label, kHits)];
    present += 1;
    hits += own_hits;
    recall += own_hits / support;
    f1_sum += f1(own_hits, support, tally[at(label, kChosen)]);
    above_chance += (tally[at(label, kOwnRank)] / support) +
                    ratio(tally[at(label, kOtherRank)], rows - support);
  }
  double gap = 0;
  for (const double bin : tally.subspan(kFirstBin, kBins)) gap += std::abs(bin);
  return {ratio(hits, rows),
          ratio(recall, present),
          ratio(f1_sum, present),
          ratio(tally[kLogLoss], rows),
          std::clamp(0.5 + ratio(above_chance, present), 0.0, 1.0),
          ratio(gap, rows)};
}

Value Scorer::named_scores(std::span<const double> tally) const {
  const std::vector<double> values = scores(tally);
  Value out;
  for (size_t i = 0; i < values.size(); ++i) out.at(names()[i]) = values[i];
  return out;
}

Task<> add_class_details(const Outcomes& outcomes, const Truth& truth, Value& report) {
  const size_t classes = truth.classes.size();
  if (classes == 0) co_return;
  Grid<double> confusion(classes, classes);
  for (size_t i = 0; i < outcomes.size(); ++i) {
    confusion(static_cast<size_t>(outcomes.actual[i]),
              static_cast<size_t>(outcomes.predicted.values[i])) += 1;
  }
  Value::List per_class;
  for (size_t label = 0; label < classes; ++label) {
    co_await Progress{share_of(label, classes)};
    double support = 0;
    double chosen = 0;
    for (size_t other = 0; other < classes; ++other) {
      support += confusion(label, other);
      chosen += confusion(other, label);
    }
    const double hits = confusion(label, label);
    const Roc roc = roc_of(outcomes, label);
    per_class.push_back(object({{"label", truth.classes[label]},
                                {"support", support},
                                {"precision", ratio(hits, chosen)},
                                {"recall", ratio(hits, support)},
                                {"f1", f1(hits, support, chosen)},
                                {"auc", std::isnan(roc.area) ? Value() : roc.area},
                                {"roc", list_of(roc.curve, [](const RocPoint& point) {
                                   return object({{"falsePositiveRate", point.false_positive_rate},
                                                  {"truePositiveRate", point.true_positive_rate}});
                                 })}}));
  }
  report.at("classes") = truth.classes;
  report.at("confusion") =
      list_of(indices(classes), [&](size_t label) { return list_of(confusion.row(label)); });
  report.at("perClass") = std::move(per_class);
}

}  // namespace granulearn
