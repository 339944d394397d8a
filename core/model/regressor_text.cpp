#include "model/regressor_text.hpp"

#include <cmath>

#include "numeric/decimal_exponent.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

using iim::RuleSet;
using Kind = iim::Feature::Kind;

constexpr size_t kMostConditions = 4;
constexpr size_t kMostSlopes = 2;

/// `value`, down to the decimal place of the first digit of `step`.
double rounded(double value, double step) {
  if (!std::isnormal(value) || !std::isnormal(step)) return value;
  const double digits = 1 + decimal_exponent(std::abs(value)) - decimal_exponent(step);
  return digits >= 1 ? round_to_digits(value, static_cast<int>(std::min(digits, 15.0))) : 0;
}

std::string added(double value) { return concat({value < 0 ? " - " : " + ", std::abs(value)}); }

/// The positions of the greatest of `sizes`, at most `most` of them, and none below `least`.
std::vector<size_t> greatest(std::span<const double> sizes, size_t most, double least) {
  std::vector<size_t> order = descending_order_of(sizes);
  while (!order.empty() && (order.size() > most || sizes[order.back()] < least)) order.pop_back();
  return order;
}

const char* cycle_name(const iim::Feature& feature) {
  if (feature.parameter <= kDay) return "time of day";
  return feature.parameter <= 7 * kDay ? "time of week" : "time of year";
}

void join(std::string& text, std::string_view condition) {
  if (!condition.empty()) text += concat({text.empty() ? "" : " and ", condition});
}

}  // namespace

double Wording::target(double value) const {
  return model_.target.deviation > 0 ? rounded(value, model_.target.deviation / 1000) : value;
}

double Wording::quantity_at(const iim::Feature& feature, double standard, double within) const {
  const double reading = feature.reading_at(standard);
  const double stretch = feature.kind == Kind::kLog ? exponential(reading) : 1;
  const double step = stretch * feature.scale * within;
  const double cell = std::min(
      std::max(feature.kind == Kind::kLog ? stretch + feature.parameter : reading, feature.least),
      feature.most);
  if (schema_.kinds()[feature.column] != InputKind::kDate) return rounded(cell, step);
  const double tick = step > kDay / 24 ? kDay : 1000;
  return std::round(cell / tick) * tick;
}

Value Wording::cell_at(const iim::Feature& feature, double standard, double within) const {
  const double reading = feature.reading_at(standard);
  double cell = kMissing;
  if (feature.is_quantity()) {
    cell = quantity_at(feature, standard, within);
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

double Wording::constant() const {
  const iim::Target& target = model_.target;
  const double constant = model_.polynomial.constant;
  if (target.link == iim::Link::kIdentity) return target.centre + (target.scale * constant);
  return target.link == iim::Link::kLog ? constant + logarithm(target.scale) : constant;
}

std::string Wording::polynomial() const {
  const std::vector<iim::Term>& terms = model_.polynomial.terms;
  const iim::Target& units = model_.target;
  std::string text = schema_.options().target.value_or("");
  if (units.link == iim::Link::kLog) text = concat({"ln(", text, ")"});
  if (units.link == iim::Link::kLogit) {
    text = concat({"logit(", text, " as a share of the way from ", units.centre, " to ",
                   round_to_digits(units.centre + units.scale, 12), ")"});
  }
  text += concat(
      {" = ", units.link == iim::Link::kIdentity ? target(constant()) : rounded(constant(), 1e-3)});
  std::vector<double> sizes(terms.size());
  for (size_t k = 0; k < terms.size(); ++k) sizes[k] = std::abs(terms[k].weight);
  for (const size_t k : greatest(sizes, terms.size(), 0)) {
    const iim::Term& term = terms[k];
    double coefficient = term.weight * model_.target.score_unit();
    std::string factors = factor(model_.features[term.first], 0, coefficient);
    if (term.second != iim::Term::kAlone) {
      const std::string second = factor(model_.features[term.second], 0, coefficient);
      factors += term.second == term.first ? "^2" : second;
    }
    text += concat({added(round_to_digits(coefficient, 4)), factors});
  }
  if (model_.trend.exists())
    text += concat({" + trend(", schema_.feature_name(model_.trend.column), ")"});
  if (!model_.additive.curves.empty()) text += " + curves";
  if (!model_.additive.pairs.empty()) text += " + pairs";
  if (!model_.additive.words.empty()) text += " + words";
  return text;
}

std::string Wording::flag_condition(const iim::Feature& feature, bool on, Row row) const {
  const std::string& name = schema_.feature_name(feature.column);
  if (row.size() > 0 && on != (feature.read(row[feature.column]) == 1)) return {};
  if (feature.kind == Kind::kMissing) return concat({name, on ? " is missing" : " is given"});
  // Not being one of two categories is being the other, unless the cell is a gap or is new.
  const bool is_other = !on && schema_.level_count(feature.column) == 2 &&
                        (row.size() == 0 || row[feature.column] >= 0);
  const Value cell =
      schema_.cell_value(feature.column, is_other ? 1 - feature.parameter : feature.parameter);
  return cell.is_null() ? "" : concat({name, on || is_other ? " is " : " is not ", cell.text()});
}

std::string Wording::condition(const iim::Feature& feature, double middle, double spread,
                               Row row) const {
  if (feature.is_flag()) {
    const double share = feature.reading_at(middle);
    return share > 0.2 && share < 0.8 ? "" : flag_condition(feature, share > 0.5, row);
  }
  const std::string& name = schema_.feature_name(feature.column);
  const bool of_row = row.size() > 0;
  const double cell = of_row ? row[feature.column] : 0;
  if (feature.kind == Kind::kScore) {
    if (of_row && !(cell >= 0 && std::abs(feature.standard(cell) - middle) <= spread)) return {};
    const Value like = cell_at(feature, middle, 1);
    return like.is_null() ? "" : concat({name, " is like ", like.text()});
  }
  const auto end = [&](double standard) {
    if (feature.is_quantity()) return quantity_at(feature, standard, std::max(spread, 0.01) / 2);
    return rounded(std::clamp(feature.reading_at(standard), -1.0, 1.0), 0.1);
  };
  const auto text = [&](double value) {
    return feature.is_quantity() ? schema_.cell_value(feature.column, value).text()
                                 : number_text(value);
  };
  const double from = end(middle - spread);
  const double to = end(middle + spread);
  const double value = feature.is_quantity() || std::isnan(cell) ? cell : feature.read(cell);
  if (of_row && !(from <= value && value <= to)) return {};
  return concat({feature.is_quantity() ? name : input(feature), " is about ", text(from),
                 from == to ? "" : concat({" to ", text(to)})});
}

std::string Wording::condition(const iim::Side& side, Row row) const {
  const iim::Feature& feature = model_.features[side.input];
  if (feature.is_flag()) return flag_condition(feature, side.low > 0, row);
  if (feature.kind == Kind::kScore) {
    // Scores mean nothing to a reader, so the categories inside are named: the row's, or a few.
    constexpr size_t kNamed = 4;
    std::string names;
    size_t count = 0;
    for (size_t code = 0; code < feature.scores.size(); ++code) {
      const auto cell = static_cast<double>(code);
      const float score = feature.standard(cell);
      if (!(side.low < score && score <= side.high)) continue;
      if (row.size() > 0 && row[feature.column] != cell) continue;
      const Value label = count < kNamed ? schema_.cell_value(feature.column, cell) : Value();
      if (count < kNamed && label.is_null()) continue;
      if (count++ < kNamed) names += concat({count == 1 ? "" : " or ", label.text()});
    }
    if (count > kNamed) names += concat({" or one of ", count - kNamed, " more"});
    return count == 0 ? "" : concat({schema_.feature_name(feature.column), " is ", names});
  }
  const double cell = row.size() > 0 ? row[feature.column] : 0;
  const double value = feature.is_quantity() || std::isnan(cell) ? cell : feature.read(cell);
  std::string text;
  for (const bool upper : {false, true}) {
    const double standard = upper ? side.high : side.low;
    if (std::isinf(standard)) continue;
    const double bound = feature.is_quantity()
                             ? quantity_at(feature, standard, 0.01)
                             : rounded(feature.reading_at(standard), feature.scale / 100);
    if (row.size() > 0 && !(upper ? value <= bound : value > bound)) continue;
    join(text,
         concat({feature.is_quantity() ? schema_.feature_name(feature.column) : input(feature),
                 upper ? " is at most " : " is above ",
                 feature.is_quantity() ? schema_.cell_value(feature.column, bound).text()
                                       : number_text(bound)}));
  }
  return text;
}

std::string Wording::premise(const iim::Box& box, Row row) const {
  std::string text;
  for (const iim::Side& side : box.sides) join(text, condition(side, row));
  return text;
}

std::string Wording::premise(const RuleSet& set, size_t rule, Row row) const {
  const RuleSet::Summary& summary = set.summaries[rule];
  // How unlike all the rows, with their mean of 0 and deviation of 1, the rule's rows are.
  std::vector<double> surprise(set.inputs.size());
  for (size_t j = 0; j < surprise.size(); ++j) {
    const iim::Feature& feature = model_.features[set.inputs[j]];
    const double middle = summary.middle[j];
    surprise[j] = (middle * middle / 2) - logarithm(0.1 + summary.spread[j]);
    if (!feature.is_flag()) continue;
    // Most rows lack any one of many categories, which says little.
    const bool of_two = feature.kind == Kind::kLevel && schema_.level_count(feature.column) == 2;
    surprise[j] = feature.reading_at(middle) > 0.8 ? 2 : (of_two ? 0.3 : 0);
  }
  constexpr double kTelling = 0.25;
  std::string text;
  for (const size_t j : greatest(surprise, kMostConditions, -HUGE_VAL)) {
    if (surprise[j] < kTelling && !text.empty()) break;
    join(text,
         condition(model_.features[set.inputs[j]], summary.middle[j], summary.spread[j], row));
  }
  return text.empty() && row.size() == 0 ? "the row is of any kind" : text;
}

Value Wording::centre(const RuleSet& set, size_t rule) const {
  Value cells = Value::Object();
  for (size_t j = 0; j < set.inputs.size(); ++j) {
    const iim::Feature& feature = model_.features[set.inputs[j]];
    Value cell = cell_at(feature, set.summaries[rule].middle[j], 0.01);
    if (cell.is_null()) continue;
    // A flag names its category; a score only one that is like it.
    Value& slot = cells.at(schema_.feature_name(feature.column));
    if (slot.is_null() || feature.kind != Kind::kScore) slot = std::move(cell);
  }
  return cells;
}

std::string Wording::rule(const RuleSet& set, size_t rule) const {
  const RuleSet::Summary& summary = set.summaries[rule];
  const double middle = set.typical_conclusion(rule) * model_.target.score_unit();
  std::string text = concat({"if ", premise(set, rule), " then add ", round_to_digits(middle, 3)});
  std::vector<double> sways(set.inputs.size());
  for (size_t j = 0; j < sways.size(); ++j) {
    // A slope along a flag would read as nonsense.
    if (model_.features[set.inputs[j]].is_flag()) continue;
    sways[j] =
        std::abs(set.at(RuleSet::kSlope, j, rule)) * summary.spread[j] * model_.target.score_unit();
  }
  for (const size_t j : greatest(sways, kMostSlopes, (std::abs(middle) / 4) + 1e-300)) {
    double coefficient = set.at(RuleSet::kSlope, j, rule) * model_.target.score_unit();
    const std::string factors =
        factor(model_.features[set.inputs[j]], summary.middle[j], coefficient);
    text += concat({added(round_to_digits(coefficient, 2)), factors});
  }
  return text + remark(summary.context, summary.share);
}

std::string Wording::rule(const iim::Box& box) const {
  return concat({"if ", premise(box), " then add ",
                 round_to_digits(box.conclusion * model_.target.score_unit(), 3),
                 remark(model_.contexts.nearest(box.conclusion), box.share)});
}

std::string Wording::remark(size_t context, double share) const {
  return concat(
      {" (", model_.contexts.name(context), ", ", round_to_digits(100 * share, 2), "% of rows)"});
}

}  // namespace granulearn
