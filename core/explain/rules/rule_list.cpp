#include "explain/rules/rule_list.hpp"

#include <cmath>

#include "base/error.hpp"
#include "explain/rules/rule_text.hpp"

namespace granulearn {
namespace {

Value condition_value(const rules::Condition& condition, const rules::Extract& list,
                      const Schema& schema) {
  const size_t j = condition.input;
  Value out;
  if (j >= schema.feature_count()) {
    const rules::Word& word = list.words[j - schema.feature_count()];
    const bool contains = condition.holds(1);
    out = object({{"column", schema.feature_name(word.feature)},
                  {contains ? "contains" : "lacks", word.text},
                  {"orMissing", !contains}});
  } else {
    out = object({{"column", schema.feature_name(j)}});
    if (std::isfinite(condition.above)) out.at("above") = condition.above;
    if (std::isfinite(condition.at_most)) out.at("atMost") = condition.at_most;
    if (condition.only || !condition.levels.empty()) {
      out.at(condition.only ? "oneOf" : "noneOf") =
          list_of(condition.levels, [&](int code) { return schema.cell_value(j, code); });
    }
    out.at("orMissing") = condition.or_missing;
  }
  out.at("text") = condition_text(condition, list, schema);
  return out;
}

Value rule_value(const rules::Rule& rule, const rules::Extract& list, const Schema& schema) {
  Value conditions = list_of(rule.conditions, [&](const rules::Condition& condition) {
    return condition_value(condition, list, schema);
  });
  return object({{"conditions", std::move(conditions)},
                 {"label", schema.classes()[rule.label]},
                 {"support", rule.support},
                 {"precision", rule.precision},
                 {"nodes", list_of(rule.nodes)},
                 {"text", rule_text(rule, list, schema)}});
}

Examples labelled_rows(const Schema& schema, const Table* table, std::string_view option) {
  if (table == nullptr) return {};
  Examples examples = examples_of(schema, *table);
  if (examples.targets.empty()) {
    fail(Code::kTooFewRows,
         {"Option ", in_quotes(option), " has no row with a value in ",
          in_quotes(schema.options().target.value_or("")),
          ". Give rows with their labels, or leave it out."},
         {.option = option});
  }
  return examples;
}

}  // namespace

RuleList::RuleList(const Classifier& model, const Table* data, const Table* test,
                   const rules::Options& options)
    : schema_(model.schema()) {
  model.require_nodes();
  list_ = rules::extract(model, labelled_rows(schema_, data, "data"),
                         labelled_rows(schema_, test, "test"), options);
}

std::vector<double> RuleList::predict(const Table& table) const {
  const size_t features = schema_.feature_count();
  std::vector<std::uint8_t> unread(features, 1);
  for (const rules::Rule& rule : list_.rules) {
    for (const rules::Condition& condition : rule.conditions) {
      const size_t j = condition.input;
      unread[j < features ? j : list_.words[j - features].feature] = 0;
    }
  }
  const Grid<double> cells = rules::with_words(schema_.inputs(table, unread), list_.words);
  std::vector<double> labels(cells.rows());
  for (size_t i = 0; i < labels.size(); ++i) {
    labels[i] = list_.rules[rules::first_match(list_.rules, cells.row(i))].label;
  }
  return labels;
}

Value RuleList::describe() const {
  Value rules = list_of(list_.rules,
                        [&](const rules::Rule& rule) { return rule_value(rule, list_, schema_); });
  return object({{"rules", std::move(rules)},
                 {"rare", list_of(list_.rare, [&](size_t c) { return schema_.classes()[c]; })},
                 {"agreement", list_.agreement},
                 {"estimated", list_.basis == rules::Extract::Basis::kEstimate},
                 {"text", list_text(list_, schema_)}});
}

}  // namespace granulearn
