#include "explain/rules/rule_text.hpp"

#include <algorithm>
#include <cmath>

namespace granulearn {
namespace {

/// A name as it is, or quoted as in JSON where it could be taken for part of the rule.
std::string word(std::string_view name) {
  const std::string spaced = concat({" ", name, " "});
  bool plain = name.find_first_of(",{}\"\n\r") == std::string_view::npos;
  for (const char* part : {"  ", " and ", " or ", " then ", " is ", " in ", " not ", " missing ",
                           " contains ", " lacks ", " < ", " <= ", " > "}) {
    plain = plain && spaced.find(part) == std::string::npos;
  }
  if (plain) return std::string(name);
  std::string out = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\' || c == '\n' || c == '\r') out += '\\';
    out += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
  }
  return out += '"';
}

/// Only all and none are shown as 100% and 0%.
std::string percent(double share) {
  const double rounded = std::round(100 * share);
  return concat({share > 0 && share < 1 ? std::clamp(rounded, 1.0, 99.0) : rounded, "%"});
}

std::string rows_text(double count) { return concat({count, count == 1 ? " row" : " rows"}); }

/// What a condition asks of a cell that is not missing.
std::string present_text(const rules::Condition& condition, const Schema& schema) {
  const std::string name = word(schema.feature_name(condition.input));
  const auto cell = [&](double value) {
    return word(schema.cell_value(condition.input, value).text());
  };
  const bool has_low = std::isfinite(condition.above);
  if (std::isfinite(condition.at_most)) {
    return concat({has_low ? cell(condition.above) : "", has_low ? " < " : "", name,
                   " <= ", cell(condition.at_most)});
  }
  if (has_low) return concat({name, " > ", cell(condition.above)});

  const std::vector<int>& levels = condition.levels;
  if (levels.empty()) return concat({name, condition.only ? " is missing" : " is not missing"});
  if (levels.size() == 1)
    return concat({name, condition.only ? " is " : " is not ", cell(levels[0])});
  std::string text = concat({name, condition.only ? " in {" : " not in {"});
  for (const int code : levels) text += concat({cell(code), code == levels.back() ? "}" : ", "});
  return text;
}

}  // namespace

std::string condition_text(const rules::Condition& condition, const rules::Extract& list,
                           const Schema& schema) {
  if (condition.input >= schema.feature_count()) {
    const rules::Word& asked = list.words[condition.input - schema.feature_count()];
    return concat({word(schema.feature_name(asked.feature)),
                   condition.holds(1) ? " contains \"" : " lacks \"", asked.text, "\""});
  }
  std::string text = present_text(condition, schema);
  if (!condition.or_missing || (condition.only && condition.levels.empty())) return text;
  return concat({"(", text, " or missing)"});
}

std::string rule_text(const rules::Rule& rule, const rules::Extract& list, const Schema& schema) {
  std::string text;
  for (const rules::Condition& condition : rule.conditions) {
    text += concat({text.empty() ? "if " : " and ", condition_text(condition, list, schema)});
  }
  return concat({text, text.empty() ? "otherwise " : " then ",
                 word(schema.classes()[rule.label].text()), " (", rows_text(rule.support),
                 rule.support > 0 ? concat({", ", percent(rule.precision)}) : "", ")"});
}

std::string list_text(const rules::Extract& list, const Schema& schema) {
  std::string text;
  for (const rules::Rule& rule : list.rules) text += concat({rule_text(rule, list, schema), "\n"});
  text += '\n';
  if (list.rules.size() > 1) {
    text +=
        "The first rule that holds decides. A missing cell fails unless a condition allows it.\n";
  }
  for (const size_t label : list.rare) {
    text += concat({"The class ", word(schema.classes()[label].text()),
                    " is rare: its rules mark the rows most at risk of it, though another class "
                    "may be likelier there.\n"});
  }
  text += "The list agrees with the full model on ";
  if (list.basis == rules::Extract::Basis::kEstimate) {
    return concat({text, "about ", percent(list.agreement),
                   " of rows. All figures are estimated from the model."});
  }
  return concat({text, percent(list.agreement), " of ",
                 rows_text(static_cast<double>(list.compared)),
                 list.basis == rules::Extract::Basis::kData ? " that it was fitted to."
                                                            : " kept for testing."});
}

}  // namespace granulearn
