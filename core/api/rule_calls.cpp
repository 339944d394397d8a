#include <array>
#include <optional>

#include "api/request.hpp"
#include "api/table_value.hpp"
#include "explain/rules/rule_list.hpp"

namespace granulearn::api {
namespace {

/// A list is small, so JavaScript owns its bytes and has nothing to dispose of.
Value make_rules(Request& request) {
  rules::Options options;
  Value apart;  // The rows come apart from the options, but a misspelling should be told of them.
  read_options(request["options"],
               Fields{field("maxRules", options.max_rules, {.low = 1, .high = 1e9}),
                      field("rareClasses", options.rare_classes), field("data", apart),
                      field("test", apart)});
  const auto& model = request.model_as<Classifier>();
  std::array<std::optional<Table>, 2> tables;
  const auto table = [&](std::string_view name, std::optional<Table>& kept) -> const Table* {
    Notes notes;
    if (request[name].is_null()) return nullptr;
    return &kept.emplace(table_from_value(request.take(name), &model.schema(), notes));
  };
  const Table* data = table("data", tables[0]);
  const RuleList list(model, data, table("test", tables[1]), options);
  Value out = list.describe();
  out.at("bytes") = to_bytes(list);
  return out;
}

Value predict_by_rules(Request& request) {
  const auto list = from_bytes<RuleList>(request["bytes"].as<Bytes>());
  Notes notes;
  return list.predict(table_from_value(request.take("data"), &list.schema(), notes));
}

}  // namespace

Calls rule_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "rules", .call = make_rules},
      {.name = "predictByRules", .call = predict_by_rules},
  });
  return kCalls;
}

}  // namespace granulearn::api
