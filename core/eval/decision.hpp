// Acting on a probability: which rows to flag as one class, and how that turns out. Nothing here
// trains, so it is part of the package that only predicts.
//
// C. Elkan (2001), "The foundations of cost-sensitive learning", IJCAI.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "base/grid.hpp"
#include "base/value.hpp"

namespace granulearn {

/// What one error of each kind costs, in any unit.
struct Costs {
  double false_positive = 0;
  double false_negative = 0;
};

/// A row is flagged when the probability of `label` is at least `threshold`.
struct DecisionRule {
  /// From the user's `{label, threshold}` or `{label, costs}`.
  [[nodiscard]] static DecisionRule read(const Value& options, const Value::List& classes);

  size_t label = 0;
  double threshold = 0;
  std::optional<Costs> costs;
};

/// `part / whole`, or 0 where that is undefined, as the precision of flagging no row is.
[[nodiscard]] inline double ratio(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

/// The four counts of one class against the rest.
struct OperatingPoint {
  [[nodiscard]] double flagged() const { return true_positives + false_positives; }
  [[nodiscard]] double positives() const { return true_positives + false_negatives; }
  [[nodiscard]] double negatives() const { return false_positives + true_negatives; }
  [[nodiscard]] double precision() const { return ratio(true_positives, flagged()); }
  [[nodiscard]] double recall() const { return ratio(true_positives, positives()); }
  [[nodiscard]] double false_positive_rate() const { return ratio(false_positives, negatives()); }
  /// The harmonic mean of precision and recall.
  [[nodiscard]] double f1() const { return ratio(2 * true_positives, flagged() + positives()); }
  /// How many times commoner the class is among the flagged rows than among all.
  [[nodiscard]] double lift() const {
    return ratio(precision() * (positives() + negatives()), positives());
  }
  [[nodiscard]] double cost(const Costs& costs) const {
    return (false_positives * costs.false_positive) + (false_negatives * costs.false_negative);
  }
  /// Of flagging every row, or none, whichever is less.
  [[nodiscard]] double baseline_cost(const Costs& costs) const {
    return std::min(negatives() * costs.false_positive, positives() * costs.false_negative);
  }

  double threshold = 0;
  double true_positives = 0;
  double false_positives = 0;
  double false_negatives = 0;
  double true_negatives = 0;
};

/// For each row, the rule's class if it is flagged, and else the likeliest of the others.
[[nodiscard]] std::vector<double> decide(const Grid<double>& probabilities,
                                         const DecisionRule& rule);

/// How the rule does on rows whose classes are `actual`, and whose probabilities of the rule's
/// class are `scores`.
[[nodiscard]] OperatingPoint operating_point(std::span<const double> scores,
                                             std::span<const double> actual,
                                             const DecisionRule& rule);

}  // namespace granulearn
