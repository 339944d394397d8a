// Expected values are worked out by hand, or by a plain count over pairs.
#include "eval/scores/metrics.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "eval/scores/bootstrap.hpp"
#include "eval/scores/evaluation.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

using doctest::Approx;

Outcomes classified(const Truth& truth, const std::vector<std::vector<double>>& shares) {
  Outcomes out = truth.blank(truth.labelled());
  for (size_t i = 0; i < shares.size(); ++i) {
    std::ranges::copy(shares[i], out.uncertainty.row(i).begin());
    out.predicted[i] = static_cast<double>(std::ranges::max_element(shares[i]) - shares[i].begin());
  }
  return out;
}

Scores regression_scores(const std::vector<double>& actual, const std::vector<double>& predicted) {
  const Truth truth{.targets = actual};
  Outcomes outcomes = truth.blank(truth.labelled());
  outcomes.predicted = predicted;
  return evaluation_of(outcomes, truth).finish().scores;
}

TEST_CASE("classification scores") {
  const Truth truth{.classes = {"a", "b", "c", "absent"}, .targets = {0, 0, 0, 1, 1, 2}};
  const Outcomes outcomes = classified(truth, {{0.85, 0.15, 0, 0},
                                               {0.65, 0.25, 0.1, 0},
                                               {0.25, 0.65, 0.1, 0},
                                               {0.05, 0.85, 0.1, 0},
                                               {0.25, 0.55, 0.2, 0},
                                               {0.55, 0.25, 0.2, 0}});
  const Evaluation evaluation = evaluation_of(outcomes, truth).finish();
  const Scores& scores = evaluation.scores;
  CHECK(scores[kAccuracy] == Approx(4.0 / 6));
  CHECK(scores[kBalancedAccuracy] == Approx((2.0 / 3 + 1 + 0) / 3));
  CHECK(scores[kMacroF1] == Approx((2.0 / 3 + 0.8 + 0) / 3));
  CHECK(scores[kLogLoss] == Approx(-std::log(0.85 * 0.65 * 0.25 * 0.85 * 0.55 * 0.2) / 6));
  CHECK(scores[kAuc] == Approx((7.5 / 9 + 7.0 / 8 + 4.5 / 5) / 3));
  CHECK(scores[kCalibrationError] == Approx((0.3 + 0.3 + 0.1) / 6));
  // Flagging down to each row of a class gives these precisions.
  CHECK(scores[kAveragePrecision] == Approx((((1 + 1 + 0.6) / 3) + ((1 + 2.0 / 3) / 2) + 0.5) / 3));
  CHECK(std::ranges::equal(evaluation.confusion.row(0), std::vector{2, 1, 0, 0}));

  CHECK(evaluation.per_class[1].predicted.precision() == Approx(2.0 / 3));
  CHECK(evaluation.per_class[1].predicted.recall() == 1);
  CHECK(evaluation.per_class[2].predicted.precision() == 0);
  CHECK(std::isnan(evaluation.per_class[3].ranking.auc));
  CHECK(evaluation.rarest == 2);
  CHECK(evaluation.headline == kAccuracy);
}

TEST_CASE("regression scores, at any scale and offset") {
  for (const double scale : {1.0, 1e-200, 1e300}) {
    const Scores scores = regression_scores({scale, 2 * scale, 3 * scale, 6 * scale},
                                            {2 * scale, 2 * scale, scale, 7 * scale});
    CHECK(scores[kRmse] / scale == Approx(std::sqrt(1.5)));
    CHECK(scores[kMae] / scale == Approx(1));
    CHECK(scores[kR2] == Approx(1 - (6.0 / 14)));
  }
  CHECK(regression_scores({1e12, 1e12 + 2}, {1e12 + 1, 1e12 + 2})[kR2] == Approx(0.5));
  CHECK(regression_scores({0.1, 0.1, 0.1}, {0.1, 0.1, 0.1})[kR2] == 1);
  CHECK(regression_scores({0.1, 0.1, 0.1}, {0.1, 0.1, 0.2})[kR2] == 0);
}

TEST_CASE("the bootstrap interval of an accuracy is the binomial one") {
  constexpr size_t kRows = 4000;
  Random random(1);
  Truth truth{.classes = {"no", "yes"}};
  std::vector<std::vector<double>> shares;
  for (size_t i = 0; i < kRows; ++i) {
    truth.targets.push_back(random.uniform() < 0.8 ? 1 : 0);
    shares.push_back({0.2, 0.8});
  }
  const Scorer scorer(truth);
  Grid<double> tallies(most_buckets(scorer), scorer.tally_size());
  std::vector<size_t> bucket_of = indices(kRows);
  for (size_t& bucket : bucket_of) bucket %= tallies.rows();
  scorer.add(classified(truth, shares), bucket_of, tallies).finish();

  const Estimate accuracy = estimates(scorer, tallies, 1).finish()[kAccuracy];
  const double width = accuracy.upper - accuracy.lower;
  CHECK(width / (2 * 1.96 * std::sqrt(0.8 * 0.2 / kRows)) == Approx(1).epsilon(0.06));
}

/// Two classes, of which about `share` are positive, with scores on a scale of so many `steps`.
Outcomes ranked(Truth& truth, size_t rows, double share, double steps, std::uint64_t seed) {
  Random random(seed);
  truth = {.classes = {"no", "yes"}, .targets = {0, 1}};
  while (truth.targets.size() < rows) truth.targets.push_back(random.uniform() < share ? 1 : 0);
  std::vector<std::vector<double>> shares;
  for (const double target : truth.targets) {
    const double p = std::round(steps * logistic(random.normal() + (2 * target) - 1)) / steps;
    shares.push_back({1 - p, p});
  }
  return classified(truth, shares);
}

TEST_CASE("the areas and the thresholds are those of a plain count, ties and all") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Truth truth;
    const Outcomes outcomes = ranked(truth, 2 + (seed * 9), 0.3, seed % 2 == 0 ? 6 : 1000, seed);
    std::vector<double> scores(outcomes.size());
    for (size_t i = 0; i < scores.size(); ++i) scores[i] = outcomes.uncertainty(i, 1);
    const auto counted = [&](double threshold) {
      return operating_point(scores, truth.targets, {.label = 1, .threshold = threshold});
    };
    std::vector<double> pairs;
    std::vector<double> precisions;
    for (size_t i = 0; i < scores.size(); ++i) {
      if (truth.targets[i] == 0) continue;
      precisions.push_back(counted(scores[i]).precision());
      for (size_t j = 0; j < scores.size(); ++j) {
        if (truth.targets[j] == 1) continue;
        pairs.push_back(scores[i] == scores[j] ? 0.5 : static_cast<double>(scores[i] > scores[j]));
      }
    }
    const Ranking ranking = ranking_of(outcomes, 1);
    CHECK(ranking.auc == Approx(mean(pairs)));
    CHECK(ranking.average_precision == Approx(mean(precisions)));
    CHECK(ranking.roc.back().false_positive_rate() == 1);
    CHECK(ranking.thresholds.back().flagged() == outcomes.size());
    for (const OperatingPoint& point : ranking.thresholds) {
      CHECK(point.true_positives == counted(point.threshold).true_positives);
      CHECK(point.true_negatives == counted(point.threshold).true_negatives);
    }
  }
}

TEST_CASE("a rare class leads by its average precision, whose interval is as wide as it varies") {
  constexpr size_t kRows = 2000;
  std::vector<double> means;
  std::vector<double> widths;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    Truth truth;
    const Outcomes outcomes = ranked(truth, kRows, 0.05, 1e6, seed);
    means.push_back(ranking_of(outcomes, 1).average_precision);
    if (seed >= 5) continue;
    const Scorer scorer(truth);
    CHECK(scorer.headline() == kAveragePrecision);
    Grid<double> tallies(most_buckets(scorer), scorer.tally_size());
    std::vector<size_t> bucket_of = indices(kRows);
    for (size_t& bucket : bucket_of) bucket %= tallies.rows();
    scorer.add(outcomes, bucket_of, tallies).finish();
    const Estimate estimate = estimates(scorer, tallies, seed).finish()[kAveragePrecision];
    CHECK(estimate.mean == Approx(means.back()));
    widths.push_back(estimate.upper - estimate.lower);
  }
  means = sorted(means);
  CHECK(mean(widths) / (quantile(means, 0.975) - quantile(means, 0.025)) == Approx(1).epsilon(0.1));
}

}  // namespace
}  // namespace granulearn
