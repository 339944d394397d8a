// How well one class's probability ranks its rows above the others: the ROC curve, the
// precision-recall curve, and the areas under them.
//
// E. R. DeLong, D. M. DeLong and D. L. Clarke-Pearson (1988), "Comparing the areas under two or
// more correlated receiver operating characteristic curves", Biometrics 44(3).
#pragma once

#include <vector>

#include "eval/decision.hpp"
#include "eval/scores/outcomes.hpp"

namespace granulearn {

struct Ranking {
  /// The share of pairs of a positive and a negative row that are in the right order, ties counting
  /// half. NaN without such a pair.
  double auc = kMissing;
  /// The mean, over the positive rows, of the precision of flagging down to that row. It is not
  /// interpolated, which would flatter. NaN without a positive row.
  double average_precision = kMissing;
  /// The corners of the ROC curve, from (0, 0) to (1, 1). Their thresholds are not set.
  std::vector<OperatingPoint> roc;
  /// Falling thresholds, each the probability of a positive row, and last 0. No other threshold has
  /// fewer false positives for its recall.
  std::vector<OperatingPoint> thresholds;

  /// A row's part in the two areas, to first order in its weight. A bootstrap can then add these up
  /// where it would have had to rank each resample.
  struct Influence {
    /// DeLong's placement value: the share of the other side that the row is ranked correctly
    /// against. Its mean over either side is `auc`.
    double placement = 0.5;
    /// Summed over all the rows and divided by the positives, this is `average_precision`.
    double precision = 0;
  };
  std::vector<Influence> influences;  ///< By row; empty without a positive row.
};

/// Both curves are thinned to at most about 200 points; the areas are exact.
[[nodiscard]] Ranking ranking_of(const Outcomes& outcomes, size_t label);

}  // namespace granulearn
