#include <array>

#include "api/request.hpp"
#include "api/table_value.hpp"
#include "data/csv.hpp"
#include "data/limits.hpp"
#include "data/names.hpp"
#include "data/summary.hpp"
#include "data/target.hpp"

namespace granulearn::api {
namespace {

std::string_view text_of(const Bytes& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

ReadOptions options_of(const Request& request) {
  ReadOptions options;
  read_options(request["options"], options.fields());
  return options;
}

/// Refuses a file by its size and its first bytes, before it is decoded or copied.
Value check_file(Request& request) {
  const ReadOptions options = options_of(request);
  require_file_size(request["size"].as<double>());
  require_csv(text_of(request["head"].as<Bytes>()), options.encoding.has_value());
  return {};
}

Task<Value> read_table(Request& request) {
  const ReadOptions options = options_of(request);
  // A copy, because the model may learn or be disposed of between two steps.
  const bool has_model = !request["model"].is_null();
  const Schema like = has_model ? request.model().schema() : Schema();
  Notes notes;
  Value bytes = request.take("bytes");
  Table table =
      co_await read_csv(text_of(bytes.as<Bytes>()), options, has_model ? &like : nullptr, notes);
  bytes = {};
  Value out = co_await table_to_value(std::move(table)).during(1, 1);
  out.at("notes") = to_value(notes);
  co_return out;
}

Value find_column(Request& request) {
  Words names;
  for (const Value& name : request["names"].as<Value::List>())
    names.push_back(name.as<std::string>());
  return find_name(names, request["name"].as<std::string>(), "The call");
}

Value summary(Request& request) { return summarize(request.table().columns.at(0)); }

Value target_kind(Request& request) {
  return suited_kind(request.table().columns.at(0)) == TargetKind::kClass ? "class" : "number";
}

}  // namespace

Calls table_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "checkFile", .call = check_file},
      {.name = "readTable", .start = read_table},
      {.name = "findColumn", .call = find_column},
      {.name = "summary", .call = summary},
      {.name = "targetKind", .call = target_kind},
  });
  return kCalls;
}

}  // namespace granulearn::api
