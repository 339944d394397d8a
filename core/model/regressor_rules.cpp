// The whole model as data in the user's units, from which `predict` can be worked out again.
#include <array>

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
    out.at("scores") = list_of(indices(feature.scores.size()), [&](size_t code) {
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

Value term_value(const iim::Term& term, const iim::Learned& model) {
  double coefficient = term.weight * model.target.scale;
  Value::List inputs;
  for (const std::uint32_t input : {term.first, term.second}) {
    if (input == iim::Term::kAlone) continue;
    coefficient /= model.features[input].scale;
    inputs.emplace_back(input);
  }
  return object({{"coefficient", coefficient}, {"inputs", std::move(inputs)}});
}

Value rule_value(const iim::Learned& model, size_t index, size_t rule, const Wording& words) {
  const RuleSet& set = model.sets[index];
  const double scale = model.target.scale;
  Value terms = list_of(indices(set.inputs.size()), [&](size_t j) {
    const iim::Feature& feature = model.features[set.inputs[j]];
    return object({{"input", set.inputs[j]},
                   {"centre", feature.reading_at(set.at(RuleSet::kCentre, j, rule))},
                   {"sharpness", set.at(RuleSet::kSharpness, j, rule) / feature.scale},
                   {"slope", set.at(RuleSet::kSlope, j, rule) * scale / feature.scale}});
  });
  return object({{"text", words.rule(set, rule)},
                 {"context", set.labels[rule].context},
                 {"centre", words.centre(set, rule)},
                 {"correction", set.typical_conclusion(rule) * scale},
                 {"share", double{set.labels[rule].share}},
                 {"set", index},
                 {"terms", std::move(terms)},
                 {"logWeight", double{set.parameters(set.log_weight_row(), rule)}},
                 {"offset", set.parameters(set.offset_row(), rule) * scale}});
}

}  // namespace

Value Regressor::rules() const {
  const iim::Learned& model = learner_.learned();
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
  const iim::Contexts& contexts = model.contexts;
  const double scale = model.target.scale;
  const Value settings = options();
  return object(
      {{"inputs",
        list_of(model.features,
                [&](const iim::Feature& feature) { return input_value(feature, schema_, words); })},
       {"global",
        object({{"constant", model.target.reading_at(model.polynomial.constant)},
                {"terms", list_of(model.polynomial.terms,
                                  [&](const iim::Term& term) { return term_value(term, model); })},
                {"text", polynomial}})},
       {"low", model.target.low},
       {"high", model.target.high},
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
