#include "explain/rules/rule_list.hpp"

#include <cmath>

#include "base/error.hpp"
#include "explain/rules/rule_text.hpp"

namespace granulearn {
namespace {

Value condition_value(const rules::Condition& condition, const Schema& schema) {
  const size_t j = condition.input;
  Value out = object({{"column", schema.feature_name(j)}});
  if (std::isfinite(condition.above)) out.at("above") = condition.above;
  if (std::isfinite(condition.at_most)) out.at("atMost") = condition.at_most;
  if (condition.only || !condition.levels.empty()) {
    out.at(condition.only ? "oneOf" : "noneOf") =
        list_of(condition.levels, [&](int code) { return schema.cell_value(j, code); });
  }
  out.at("orMissing") = condition.or_missing;
  out.at("text") = condition_text(condition, schema);
  return out;
}

Value rule_value(const rules::Rule& rule, const Schema& schema) {
  Value conditions = list_of(rule.conditions, [&](const rules::Condition& condition) {
    return condition_value(condition, schema);
  });
  return object({{"conditions", std::move(conditions)},
                 {"label", schema.classes()[rule.label]},
                 {"support", rule.support},
                 {"precision", rule.precision},
                 {"nodes", list_of(rule.nodes)},
                 {"text", rule_text(rule, schema)}});
}

}  // namespace

RuleList::RuleList(const Classifier& model, const Table* data, const rules::Options& options)
    : schema_(model.schema()) {
  model.require_nodes();
  Examples examples;
  if (data == nullptr) {
    examples.inputs.kinds.assign(schema_.kinds().begin(), schema_.kinds().end());
  } else {
    examples = examples_of(schema_, *data);
    if (examples.targets.empty()) {
      fail(Code::kTooFewRows, {"Option \"data\" has no row with a value in ",
                               in_quotes(schema_.options().target.value_or("")),
                               ". Give rows with their labels, or leave it out."});
    }
  }
  list_ = rules::extract(model.learner(), examples.inputs, examples.targets, options);
}

std::vector<double> RuleList::predict(const Table& table) const {
  std::vector<std::uint8_t> unread(schema_.feature_count(), 1);
  for (const rules::Rule& rule : list_.rules) {
    for (const rules::Condition& condition : rule.conditions) unread[condition.input] = 0;
  }
  const Grid<double> cells = schema_.inputs(table, unread).cells;
  std::vector<double> labels(cells.rows());
  for (size_t i = 0; i < labels.size(); ++i) {
    labels[i] = list_.rules[rules::first_match(list_.rules, cells.row(i))].label;
  }
  return labels;
}

Value RuleList::describe() const {
  Value rules =
      list_of(list_.rules, [&](const rules::Rule& rule) { return rule_value(rule, schema_); });
  return object({{"rules", std::move(rules)},
                 {"agreement", list_.agreement},
                 {"estimated", list_.compared == 0},
                 {"text", list_text(list_, schema_)}});
}

}  // namespace granulearn
