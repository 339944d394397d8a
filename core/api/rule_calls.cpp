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
  read_options(request["options"], options.fields() + Fields{field("data", apart)});
  std::optional<Table> data;
  if (!request["data"].is_null()) data = request.table();
  const RuleList list(request.model_as<Classifier>(), data ? &*data : nullptr, options);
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
