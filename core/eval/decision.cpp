#include "eval/decision.hpp"

#include <algorithm>
#include <cassert>

#include "base/error.hpp"
#include "base/options.hpp"
#include "data/names.hpp"

namespace granulearn {
namespace {

/// Labels are matched by how they are written, as the keys of `classWeight` must be.
size_t find_class(const Value& label, const Value::List& classes) {
  Strings names;
  for (const Value& known : classes) {
    if (!label.is_null() && known.text() == label.text()) return names.size();
    names.push_back(known.text());
  }
  fail(Code::kInvalidOption,
       {"Option \"label\" must be the class to flag, one of ", listed(names), "."},
       {.option = "label"});
}

Costs read_costs(const Value& given) {
  constexpr Range kCost{.high = 1e100};
  Costs costs{.false_positive = -1, .false_negative = -1};
  if (given.is<Value::Object>()) {
    read_options(given, {field("falsePositive", costs.false_positive, kCost),
                         field("falseNegative", costs.false_negative, kCost)});
  }
  const auto [least, most] = std::minmax(costs.false_positive, costs.false_negative);
  if (least < 0 || most == 0) {
    fail(Code::kInvalidOption,
         {"Option \"costs\" must give the cost of a \"falsePositive\" and of a \"falseNegative\", "
          "and they cannot both be 0."},
         {.option = "costs"});
  }
  return costs;
}

}  // namespace

DecisionRule DecisionRule::read(const Value& options, const Value::List& classes) {
  Value label;
  Value costs;
  std::optional<double> threshold;
  read_options(options, {field("label", label), field("threshold", threshold, {.high = 1}),
                         field("costs", costs)});
  DecisionRule rule{.label = find_class(label, classes), .threshold = threshold.value_or(0)};
  if (threshold.has_value() != costs.is_null()) {
    fail(Code::kInvalidOption, {R"(Give either "threshold" or "costs".)"}, {.option = "threshold"});
  }
  if (threshold) return rule;
  // Flagging costs (1 - p) c_fp on average, and not flagging p c_fn. The first is no more than the
  // second from p = c_fp / (c_fp + c_fn) up.
  const auto [false_positive, false_negative] = rule.costs.emplace(read_costs(costs));
  rule.threshold = false_positive / (false_positive + false_negative);
  return rule;
}

std::vector<double> decide(const Grid<double>& probabilities, const DecisionRule& rule) {
  assert(rule.label < probabilities.columns());
  std::vector<double> decisions(probabilities.rows());
  for (size_t i = 0; i < decisions.size(); ++i) {
    const std::span<const double> row = probabilities.row(i);
    size_t chosen = rule.label;
    for (size_t c = 0; c < row.size() && row[rule.label] < rule.threshold; ++c) {
      if (c != rule.label && (chosen == rule.label || row[c] > row[chosen])) chosen = c;
    }
    decisions[i] = static_cast<double>(chosen);
  }
  return decisions;
}

OperatingPoint operating_point(std::span<const double> scores, std::span<const double> actual,
                               const DecisionRule& rule) {
  assert(scores.size() == actual.size());
  OperatingPoint point{.threshold = rule.threshold};
  for (size_t i = 0; i < scores.size(); ++i) {
    const bool flagged = scores[i] >= rule.threshold;
    if (actual[i] == static_cast<double>(rule.label)) {
      ++(flagged ? point.true_positives : point.false_negatives);
    } else {
      ++(flagged ? point.false_positives : point.true_negatives);
    }
  }
  return point;
}

}  // namespace granulearn
