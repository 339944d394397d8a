// The whole model as data in the user's units, from which `predict` can be worked out again.
#include <array>
#include <cmath>

#include "base/random.hpp"
#include "model/regressor.hpp"
#include "model/regressor_text.hpp"

namespace granulearn {
namespace {

using iim::RuleSet;

Value input_value(const iim::Feature& feature, const Schema& schema, const Wording& words) {
  using Kind = iim::Feature::Kind;
  static constexpr auto kKinds = std::to_array<std::string_view>(
      {"value", "log", "sine", "cosine", "missing", "category", "score"});
  Value out = object({{"name", words.input(feature)},
                      {"column", schema.feature_name(feature.column)},
                      {"kind", kKinds[static_cast<size_t>(feature.kind)]},
                      {"centre", feature.centre}});
  if (feature.kind == Kind::kLevel) {
    out.at("category") = schema.cell_value(feature.column, feature.parameter);
  } else if (feature.kind == Kind::kScore) {
    std::vector<size_t> codes = indices(feature.scores.size());
    std::erase_if(codes, [&](size_t code) { return feature.scores[code] == 0; });
    out.at("scores") = list_of(codes, [&](size_t code) {
      return object({{"category", schema.cell_value(feature.column, static_cast<double>(code))},
                     {"score", feature.scores[code]}});
    });
  } else if (feature.kind != Kind::kMissing) {
    out.at("fill") = feature.fill;
    out.at("low") = feature.low;
    out.at("high") = feature.high;
    if (feature.kind != Kind::kValue)
      out.at(feature.kind == Kind::kLog ? "origin" : "period") = feature.parameter;
  }
  return out;
}

Value term_value(const iim::Term& term, double unit, const iim::Iim& model) {
  double coefficient = term.weight * unit;
  Value::List inputs;
  for (const std::uint32_t input : {term.first, term.second}) {
    if (input == iim::Term::kAlone) continue;
    coefficient /= model.features[input].scale;
    inputs.emplace_back(input);
  }
  return object({{"coefficient", coefficient}, {"inputs", std::move(inputs)}});
}

Value terms_value(const iim::Polynomial& polynomial, double unit, const iim::Iim& model) {
  return list_of(polynomial.terms,
                 [&](const iim::Term& term) { return term_value(term, unit, model); });
}

/// JSON has no infinity.
Value finite(double value) { return std::isfinite(value) ? Value(value) : Value(); }

Value box_value(const iim::Iim& model, const iim::Box& box, size_t set, const Wording& words) {
  Value sides = list_of(box.sides, [&](const iim::Side& side) {
    const iim::Feature& feature = model.features[side.input];
    return object({{"input", side.input},
                   {"above", finite(feature.reading_at(side.low))},
                   {"atMost", finite(feature.reading_at(side.high))}});
  });
  const double conclusion = box.conclusion * model.target.score_unit();
  return object({{"text", words.rule(box)},
                 {"context", model.contexts.nearest(box.conclusion)},
                 {"centre", Value::Object()},
                 {"correction", conclusion},
                 {"share", double{box.share}},
                 {"set", set},
                 {"box", std::move(sides)},
                 {"terms", Value::List()},
                 {"logWeight", 0},
                 {"offset", conclusion}});
}

Value trend_value(const iim::Iim& model, const Schema& schema) {
  const iim::Trend& trend = model.trend;
  if (!trend.exists()) return {};
  Value points = list_of(indices(trend.curve.xs.size()), [&](size_t k) {
    return object(
        {{"date", trend.curve.xs[k]}, {"value", trend.curve.ys[k] * model.target.score_unit()}});
  });
  return object({{"column", schema.feature_name(trend.column)},
                 {"fill", trend.last},
                 {"points", std::move(points)}});
}

Value adjustment_value(const iim::Iim& model) {
  const auto& [gain, shift, stretch] = model.adjustment;
  const iim::Target& target = model.target;
  return object({{"factor", 1 + gain},
                 {"constant", (target.scale * shift.constant) - (gain * target.centre)},
                 {"terms", terms_value(shift, target.scale, model)}});
}

Value rule_value(const iim::Iim& model, size_t index, size_t rule, const Wording& words) {
  const RuleSet& set = model.sets[index];
  const double scale = model.target.score_unit();
  Value terms = list_of(indices(set.inputs.size()), [&](size_t j) {
    const iim::Feature& feature = model.features[set.inputs[j]];
    return object({{"input", set.inputs[j]},
                   {"centre", feature.reading_at(set.at(RuleSet::kCentre, j, rule))},
                   {"sharpness", set.at(RuleSet::kSharpness, j, rule) / feature.scale},
                   {"slope", set.at(RuleSet::kSlope, j, rule) * scale / feature.scale}});
  });
  return object({{"text", words.rule(set, rule)},
                 {"context", set.summaries[rule].context},
                 {"centre", words.centre(set, rule)},
                 {"correction", set.typical_conclusion(rule) * scale},
                 {"share", double{set.summaries[rule].share}},
                 {"set", index},
                 {"terms", std::move(terms)},
                 {"logWeight", double{set.parameters(set.log_weight_row(), rule)}},
                 {"offset", set.parameters(set.offset_row(), rule) * scale}});
}

}  // namespace

Value Regressor::rules() const {
  const iim::Iim& model = learner();
  const Wording words(schema_, model);
  const std::string polynomial = words.polynomial();
  std::string text = polynomial;

  Value::List rules;
  for (size_t s = 0; s < model.sets.size(); ++s) {
    text +=
        concat({"\n\nRule set ", s + 1, " adds a blend of these, by how well each fits the row:"});
    for (size_t r = 0; r < model.sets[s].size(); ++r) {
      rules.push_back(rule_value(model, s, r, words));
      text += concat({"\n", rules.size(), ". ", rules.back()["text"].text()});
    }
  }
  if (!model.boxes.list().empty()) text += "\n\nEach of these boxes adds to the rows inside it:";
  for (const iim::Box& box : model.boxes.list()) {
    rules.push_back(box_value(model, box, model.sets.size(), words));
    text += concat({"\n", rules.size(), ". ", rules.back()["text"].text()});
  }
  static constexpr auto kLinks = std::to_array<std::string_view>({"identity", "log", "logit"});
  const iim::Target& target = model.target;
  const iim::Contexts& contexts = model.contexts;
  const double scale = model.target.score_unit();
  const Value settings = options();
  return object({{"inputs", list_of(model.features,
                                    [&](const iim::Feature& feature) {
                                      return input_value(feature, schema_, words);
                                    })},
                 {"global", object({{"constant", words.constant()},
                                    {"terms", terms_value(model.polynomial, scale, model)},
                                    {"trend", trend_value(model, schema_)},
                                    {"text", polynomial}})},
                 {"link", kLinks[static_cast<size_t>(target.link)]},
                 {"low", target.low},
                 {"high", target.high},
                 {"floor", finite(target.floor)},
                 {"ceiling", finite(target.ceiling)},
                 {"adjustment", adjustment_value(model)},
                 {"local", settings["local"]},
                 {"fuzzifier", settings["fuzzifier"]},
                 {"contexts", list_of(indices(contexts.size()),
                                      [&](size_t t) {
                                        return object({{"name", contexts.name(t)},
                                                       {"lower", scale * contexts.lower(t)},
                                                       {"mode", scale * contexts.mode(t)},
                                                       {"upper", scale * contexts.upper(t)}});
                                      })},
                 {"rules", std::move(rules)},
                 {"text", std::move(text)}});
}

}  // namespace granulearn
