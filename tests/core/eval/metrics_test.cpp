// Expected values are worked out by hand, or by a plain count over pairs.
#include "eval/metrics.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "base/random.hpp"
#include "eval/bootstrap.hpp"
#include "eval/roc.hpp"

namespace granulearn {
namespace {

using doctest::Approx;

Outcomes classified(const Truth& truth, const std::vector<std::vector<double>>& shares) {
  Outcomes out = truth.blank(truth.labelled());
  for (size_t i = 0; i < shares.size(); ++i) {
    std::ranges::copy(shares[i], out.predicted.probabilities.row(i).begin());
    out.predicted.values[i] =
        static_cast<double>(std::ranges::max_element(shares[i]) - shares[i].begin());
  }
  return out;
}

Value scores_of(const Truth& truth, const Outcomes& outcomes) {
  const Scorer scorer(truth);
  Value scores = scorer.named_scores(scorer.tally(outcomes).finish());
  add_class_details(outcomes, truth, scores).finish();
  return scores;
}

Value regression_scores(const std::vector<double>& actual, const std::vector<double>& predicted) {
  const Truth truth{.targets = actual};
  Outcomes outcomes = truth.blank(truth.labelled());
  outcomes.predicted.values = predicted;
  return scores_of(truth, outcomes);
}

double number(const Value& from, std::string_view key) { return from[key].as<double>(); }

TEST_CASE("classification scores") {
  const Truth truth{.classes = {"a", "b", "c", "absent"}, .targets = {0, 0, 0, 1, 1, 2}};
  const Value scores = scores_of(truth, classified(truth, {{0.85, 0.15, 0, 0},
                                                           {0.65, 0.25, 0.1, 0},
                                                           {0.25, 0.65, 0.1, 0},
                                                           {0.05, 0.85, 0.1, 0},
                                                           {0.25, 0.55, 0.2, 0},
                                                           {0.55, 0.25, 0.2, 0}}));
  CHECK(number(scores, "accuracy") == Approx(4.0 / 6));
  CHECK(number(scores, "balancedAccuracy") == Approx((2.0 / 3 + 1 + 0) / 3));
  CHECK(number(scores, "f1") == Approx((2.0 / 3 + 0.8 + 0) / 3));
  CHECK(number(scores, "logLoss") == Approx(-std::log(0.85 * 0.65 * 0.25 * 0.85 * 0.55 * 0.2) / 6));
  CHECK(number(scores, "auc") == Approx((7.5 / 9 + 7.0 / 8 + 4.5 / 5) / 3));
  CHECK(number(scores, "calibrationError") == Approx((0.3 + 0.3 + 0.1) / 6));
  CHECK(scores["confusion"].as<Value::List>()[0] == Value(Value::List{2, 1, 0, 0}));

  const auto& per_class = scores["perClass"].as<Value::List>();
  CHECK(number(per_class[1], "precision") == Approx(2.0 / 3));
  CHECK(number(per_class[1], "recall") == 1);
  CHECK(number(per_class[2], "precision") == 0);
  CHECK(per_class[3]["auc"].is_null());
}

TEST_CASE("regression scores, at any scale and offset") {
  for (const double scale : {1.0, 1e-200, 1e300}) {
    const Value scores = regression_scores({scale, 2 * scale, 3 * scale, 6 * scale},
                                           {2 * scale, 2 * scale, scale, 7 * scale});
    CHECK(number(scores, "rmse") / scale == Approx(std::sqrt(1.5)));
    CHECK(number(scores, "mae") / scale == Approx(1));
    CHECK(number(scores, "r2") == Approx(1 - (6.0 / 14)));
  }
  CHECK(number(regression_scores({1e12, 1e12 + 2}, {1e12 + 1, 1e12 + 2}), "r2") == Approx(0.5));
  CHECK(number(regression_scores({0.1, 0.1, 0.1}, {0.1, 0.1, 0.1}), "r2") == 1);
  CHECK(number(regression_scores({0.1, 0.1, 0.1}, {0.1, 0.1, 0.2}), "r2") == 0);
}

TEST_CASE("the area under the ROC curve is the share of pairs in the right order") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Truth truth{.classes = {"no", "yes"}, .targets = {0, 1}};
    while (truth.targets.size() < 2 + seed)
      truth.targets.push_back(static_cast<double>(random.below(2)));
    std::vector<std::vector<double>> shares;
    for (const double target : truth.targets) {
      const double p = (static_cast<double>(random.below(6)) + target) / 6;  // With many ties.
      shares.push_back({1 - p, p});
    }
    double right = 0;
    double pairs = 0;
    for (size_t i = 0; i < shares.size(); ++i) {
      for (size_t j = 0; j < shares.size(); ++j) {
        if (truth.targets[i] <= truth.targets[j]) continue;
        pairs += 1;
        right +=
            shares[i][1] == shares[j][1] ? 0.5 : static_cast<double>(shares[i][1] > shares[j][1]);
      }
    }
    const Roc roc = roc_of(classified(truth, shares), 1);
    CHECK(roc.area == Approx(right / pairs));
    CHECK(roc.curve.back().false_positive_rate == 1);
    CHECK(roc.curve.back().true_positive_rate == 1);
  }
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

  const Value accuracy = estimates(scorer, tallies, 1).finish()["accuracy"];
  const double width = number(accuracy, "upper") - number(accuracy, "lower");
  CHECK(width / (2 * 1.96 * std::sqrt(0.8 * 0.2 / kRows)) == Approx(1).epsilon(0.06));
}

}  // namespace
}  // namespace granulearn
