#include "model/regressor_text.hpp"

#include <cmath>

#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

using iim::RuleSet;
using Kind = iim::Feature::Kind;

constexpr size_t kMostConditions = 4;
constexpr size_t kMostSlopes = 2;

/// `value`, down to the decimal place of the first digit of `step`.
double rounded(double value, double step) {
  const double digits = 1 + std::floor(std::log10(std::abs(value))) - std::floor(std::log10(step));
  return digits >= 1 ? round_to_digits(value, static_cast<int>(std::min(digits, 15.0))) : 0;
}

std::string added(double value) { return concat({value < 0 ? " - " : " + ", std::abs(value)}); }

/// The positions of the greatest of `sizes`, at most `most` of them, and none below `least`.
std::vector<size_t> greatest(std::vector<double> sizes, size_t most, double least) {
  for (double& size : sizes) size = -size;
  std::vector<size_t> order = order_of(sizes);
  while (!order.empty() && (order.size() > most || -sizes[order.back()] < least)) order.pop_back();
  return order;
}

const char* cycle_name(const iim::Feature& feature) {
  if (feature.parameter <= kDay) return "time of day";
  return feature.parameter <= 7 * kDay ? "time of week" : "time of year";
}

}  // namespace

double Wording::target(double value) const { return rounded(value, model_.target.scale / 1000); }

Value Wording::cell_at(const iim::Feature& feature, double standard, double within) const {
  const double reading = feature.reading_at(standard);
  double cell = kMissing;
  if (feature.is_quantity()) {
    const double stretch = feature.kind == Kind::kLog ? std::exp(reading) : 1;
    const double step = stretch * feature.scale * within;
    cell = feature.kind == Kind::kLog ? stretch + feature.parameter : reading;
    cell = std::min(std::max(cell, feature.least), feature.most);
    const double tick = step > kDay / 24 ? kDay : 1000;
    const bool date = schema_.kinds()[feature.column] == InputKind::kDate;
    cell = date ? std::round(cell / tick) * tick : rounded(cell, step);
  } else if (feature.kind == Kind::kLevel) {
    if (schema_.level_count(feature.column) == 2) cell = 1 - feature.parameter;
    if (reading > 0.5) cell = feature.parameter;
  } else if (feature.kind == Kind::kScore) {
    double nearest = HUGE_VAL;
    for (size_t code = 0; code < feature.scores.size(); ++code) {
      const double distance = std::abs(feature.scores[code] - reading);
      if (distance < nearest) cell = static_cast<double>(code);
      nearest = std::min(nearest, distance);
    }
  }
  return schema_.cell_value(feature.column, cell);
}

std::string Wording::input(const iim::Feature& feature) const {
  const std::string& name = schema_.feature_name(feature.column);
  switch (feature.kind) {
    case Kind::kValue: return name;
    case Kind::kLog:
      return concat({"ln(", name, feature.parameter == 0 ? "" : added(-feature.parameter), ")"});
    case Kind::kMissing: return concat({"[", name, " is missing]"});
    case Kind::kLevel:
      return concat(
          {"[", name, " is ", schema_.cell_value(feature.column, feature.parameter).text(), "]"});
    case Kind::kScore: return concat({"score(", name, ")"});
    default:
      return concat(
          {feature.kind == Kind::kSine ? "sin(" : "cos(", cycle_name(feature), " of ", name, ")"});
  }
}

std::string Wording::factor(const iim::Feature& feature, double standard,
                            double& coefficient) const {
  coefficient /= feature.scale;
  if (feature.kind == Kind::kValue && schema_.kinds()[feature.column] == InputKind::kDate) {
    coefficient *= kDay;
    return concat(
        {" * (days from ", cell_at(feature, standard, 0.1).text(), " to ", input(feature), ")"});
  }
  const double centre = rounded(feature.reading_at(standard), feature.scale / 100);
  if (centre == 0) return concat({" * ", input(feature)});
  return concat({" * (", input(feature), added(-centre), ")"});
}

std::string Wording::polynomial() const {
  const std::vector<iim::Term>& terms = model_.polynomial.terms;
  std::string text = concat({schema_.options().target.value_or(""), " = ",
                             target(model_.target.reading_at(model_.polynomial.constant))});
  std::vector<double> sizes(terms.size());
  for (size_t k = 0; k < terms.size(); ++k) sizes[k] = std::abs(terms[k].weight);
  for (const size_t k : greatest(sizes, terms.size(), 0)) {
    const iim::Term& term = terms[k];
    double coefficient = term.weight * model_.target.scale;
    std::string factors = factor(model_.features[term.first], 0, coefficient);
    if (term.second != iim::Term::kAlone) {
      const std::string second = factor(model_.features[term.second], 0, coefficient);
      factors += term.second == term.first ? "^2" : second;
    }
    text += concat({added(round_to_digits(coefficient, 4)), factors});
  }
  return text;
}

std::string Wording::condition(const iim::Feature& feature, double middle, double spread) const {
  const std::string& name = schema_.feature_name(feature.column);
  if (feature.is_flag()) {
    const double share = feature.reading_at(middle);
    if (share > 0.2 && share < 0.8) return {};
    const Value cell = cell_at(feature, middle, 1);
    if (!cell.is_null()) return concat({name, " is ", cell.text()});
    if (feature.kind == Kind::kMissing)
      return concat({name, share > 0.5 ? " is missing" : " is given"});
    return concat({name, " is not ", schema_.cell_value(feature.column, feature.parameter).text()});
  }
  if (feature.kind == Kind::kScore)
    return concat({name, " is like ", cell_at(feature, middle, 1).text()});
  const auto end = [&](double standard) {
    if (feature.is_quantity()) return cell_at(feature, standard, std::max(spread, 0.01) / 2).text();
    return number_text(rounded(std::clamp(feature.reading_at(standard), -1.0, 1.0), 0.1));
  };
  const std::string from = end(middle - spread);
  const std::string to = end(middle + spread);
  return concat({feature.is_quantity() ? name : input(feature), " is about ", from,
                 from == to ? "" : concat({" to ", to})});
}

std::string Wording::premise(const RuleSet& set, size_t rule) const {
  const RuleSet::Label& label = set.labels[rule];
  // How unlike all the rows, with their mean of 0 and deviation of 1, the rule's rows are.
  std::vector<double> surprise(set.inputs.size());
  for (size_t j = 0; j < surprise.size(); ++j) {
    const iim::Feature& feature = model_.features[set.inputs[j]];
    const double middle = label.middle[j];
    surprise[j] = (middle * middle / 2) - std::log(0.1 + label.spread[j]);
    if (!feature.is_flag()) continue;
    // Most rows lack any one of many categories, which says little.
    const bool of_two = feature.kind == Kind::kLevel && schema_.level_count(feature.column) == 2;
    surprise[j] = feature.reading_at(middle) > 0.8 ? 2 : (of_two ? 0.3 : 0);
  }
  constexpr double kTelling = 0.25;
  std::string text;
  for (const size_t j : greatest(surprise, kMostConditions, -HUGE_VAL)) {
    if (surprise[j] < kTelling && !text.empty()) break;
    const std::string part =
        condition(model_.features[set.inputs[j]], label.middle[j], label.spread[j]);
    if (!part.empty()) text += concat({text.empty() ? "" : " and ", part});
  }
  return text.empty() ? "the row is of any kind" : text;
}

Value Wording::centre(const RuleSet& set, size_t rule) const {
  Value cells = Value::Object();
  for (size_t j = 0; j < set.inputs.size(); ++j) {
    const iim::Feature& feature = model_.features[set.inputs[j]];
    Value cell = cell_at(feature, set.labels[rule].middle[j], 0.01);
    if (cell.is_null()) continue;
    // A flag names its category; a score only one that is like it.
    Value& slot = cells.at(schema_.feature_name(feature.column));
    if (slot.is_null() || feature.kind != Kind::kScore) slot = std::move(cell);
  }
  return cells;
}

std::string Wording::rule(const RuleSet& set, size_t rule) const {
  const RuleSet::Label& label = set.labels[rule];
  const double middle = set.typical_conclusion(rule) * model_.target.scale;
  std::string text = concat({"if ", premise(set, rule), " then add ", round_to_digits(middle, 3)});
  std::vector<double> sways(set.inputs.size());
  for (size_t j = 0; j < sways.size(); ++j) {
    // A slope along a flag would read as nonsense.
    if (model_.features[set.inputs[j]].is_flag()) continue;
    sways[j] = std::abs(set.at(RuleSet::kSlope, j, rule)) * label.spread[j] * model_.target.scale;
  }
  for (const size_t j : greatest(sways, kMostSlopes, (std::abs(middle) / 4) + 1e-300)) {
    double coefficient = set.at(RuleSet::kSlope, j, rule) * model_.target.scale;
    const std::string factors =
        factor(model_.features[set.inputs[j]], label.middle[j], coefficient);
    text += concat({added(round_to_digits(coefficient, 2)), factors});
  }
  return concat({text, " (", model_.contexts.name(label.context), ", ",
                 round_to_digits(100 * label.share, 2), "% of rows)"});
}

}  // namespace granulearn
