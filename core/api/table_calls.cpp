// A file goes in and its table comes out in pieces, so that JavaScript's thread is never held up:
// openFile, addToFile, readFile, takeColumn, closeFile.

#include <array>

#include "api/request.hpp"
#include "api/table_value.hpp"
#include "data/csv/csv.hpp"
#include "data/limits.hpp"
#include "data/names.hpp"
#include "data/schema/target.hpp"
#include "data/summary.hpp"

namespace granulearn::api {
namespace {

struct File {
  ReadOptions options;
  std::string text;
  Table table;
};

/// By handle. A closed file leaves a place for the next.
std::vector<std::unique_ptr<File>>& files() {
  static std::vector<std::unique_ptr<File>> open;
  return open;
}

File& file_of(const Request& request) { return *files().at(request.integer("file")); }

std::string_view text_of(const Value& value) {
  const auto& bytes = value.as<Bytes>();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Refuses a file by its size and its first bytes, before the rest is touched.
Value open_file(Request& request) {
  auto file = std::make_unique<File>();
  read_options(request["options"], file->options.fields());
  const double size = request["size"].as<double>();
  require_file_size(size);
  require_csv(text_of(request["head"]), file->options.encoding.has_value());
  // Text in another encoding grows a little.
  file->text.reserve(static_cast<size_t>(size * 1.03));
  size_t handle = 0;
  while (handle < files().size() && files()[handle]) ++handle;
  if (handle == files().size()) files().emplace_back();
  files()[handle] = std::move(file);
  return handle;
}

Value add_to_file(Request& request) {
  std::string& text = file_of(request).text;
  text += text_of(request["bytes"]);
  require_file_size(static_cast<double>(text.size()));
  return {};
}

Task<Value> read_file(Request& request) {
  File& file = file_of(request);
  // A copy, because the model may learn or be disposed of between two steps.
  const Schema like = request["model"].is_null() ? Schema() : request.model().schema();
  Notes notes;
  co_await read_csv(file.text, file.options, like, file.table, notes);
  std::string().swap(file.text);
  co_return object({{"rows", file.table.rows},
                    {"width", file.table.columns.size()},
                    {"origin", to_bytes(file.table.origin)},
                    {"notes", to_value(notes)}});
}

Value take_column(Request& request) {
  return column_to_value(std::move(file_of(request).table.columns.at(request.integer("column"))));
}

Value close_file(Request& request) {
  files().at(request.integer("file")).reset();
  return {};
}

Value find_column(Request& request) {
  Strings names;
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
      {.name = "openFile", .call = open_file},
      {.name = "addToFile", .call = add_to_file},
      {.name = "readFile", .start = read_file},
      {.name = "takeColumn", .call = take_column},
      {.name = "closeFile", .call = close_file},
      {.name = "findColumn", .call = find_column},
      {.name = "summary", .call = summary},
      {.name = "targetKind", .call = target_kind},
  });
  return kCalls;
}

}  // namespace granulearn::api
