// A file goes in and its table comes out in pieces, so that JavaScript's thread is never held up:
// openFile and addToFile (or openSheet), readFile, takeColumn, closeFile.

#include <algorithm>
#include <array>

#include "api/request.hpp"
#include "api/table_value.hpp"
#include "base/error.hpp"
#include "data/csv/csv.hpp"
#include "data/csv/csv_scanner.hpp"
#include "data/csv/delimiter.hpp"
#include "data/file/as_written.hpp"
#include "data/limits.hpp"
#include "data/names.hpp"
#include "data/schema/target.hpp"
#include "data/summary.hpp"

namespace granulearn::api {
namespace {

struct File {
  ReadOptions options;
  std::string text;
  Sheet sheet;  ///< In place of the text, if it has a width.
  Table table;

  [[nodiscard]] bool is_sheet() const { return sheet.width > 0; }

  [[nodiscard]] std::unique_ptr<Scanner> scanner(char delimiter) const {
    if (is_sheet()) return std::make_unique<SheetScanner>(sheet);
    auto scanner = std::make_unique<CsvScanner>(text, delimiter);
    scanner->seek(text_start(text));
    return scanner;
  }

  /// That of its first line. RFC 4180's, if it has none.
  [[nodiscard]] const char* line_end() const {
    const size_t end = text.find_first_of("\r\n");
    if (end == std::string::npos || text.compare(end, 2, "\r\n") == 0) return "\r\n";
    return text[end] == '\n' ? "\n" : "\r";
  }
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

Value keep_open(std::unique_ptr<File> file) {
  size_t handle = 0;
  while (handle < files().size() && files()[handle]) ++handle;
  if (handle == files().size()) files().emplace_back();
  files()[handle] = std::move(file);
  return handle;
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
  return keep_open(std::move(file));
}

Value open_sheet(Request& request) {
  auto file = std::make_unique<File>();
  read_options(request["options"], file->options.fields());
  Sheet& sheet = file->sheet;
  sheet.kinds = request.take("kinds").take<Bytes>();
  sheet.values = request.take("values").take<Value::Numbers>();
  for (const Value& word : request["words"].as<Value::List>()) sheet.words.push_back(word.text());
  const double width = request["width"].as<double>();
  sheet.width = width >= 1 && width <= kMaxColumns ? static_cast<size_t>(width) : 0;
  if (!sheet.is_sound())
    fail(Code::kInvalidFile, {"The sheet is damaged. Read the workbook again."});
  return keep_open(std::move(file));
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
  Reading reading{.options = file.options, .like = like, .table = file.table, .notes = notes};
  if (file.is_sheet()) {
    co_await read_sheet(file.sheet, reading);
  } else {
    co_await read_csv(file.text, reading);
  }
  Layout& layout = reading.layout;
  Value shown =
      object({{"delimiter", std::string(1, layout.shown_delimiter())},
              {"decimal", layout.decimal == Way::kSecond ? "," : "."},
              {"lineEnd", file.line_end()},
              {"encoding", file.options.encoding.value_or("utf-8")},
              {"headerLine", layout.header_line > 0 ? Value(layout.header_line) : Value()},
              {"firstLine", layout.lines.front()},
              {"lastLine", layout.lines.back()}});
  std::string().swap(file.text);
  co_return object({{"rows", file.table.rows},
                    {"width", file.table.columns.size()},
                    {"origin", to_bytes(file.table.origin)},
                    {"notes", to_value(notes)},
                    {"layout", std::move(shown)},
                    {"placing", to_bytes(layout)},
                    {"lines", std::move(layout.lines)}});
}

Task<Value> preview_file(Request& request) {
  const File& file = file_of(request);
  size_t count = 20;
  read_options(request["options"], {field("count", count, {.low = 1, .high = 1000})});
  const std::unique_ptr<Scanner> scanner =
      file.scanner(cut_csv(file.text, file.options, {}).delimiter);
  co_return co_await preview_lines(*scanner, count);
}

Task<Value> copy_with_columns(Request& request) {
  const File& file = file_of(request);
  read_options(request["options"], {});
  auto layout = from_bytes<Layout>(request["placing"].as<Bytes>());
  layout.lines = request.take("lines").take<Value::Codes>();
  const Table added = untyped_table(request.take("data"));
  const std::unique_ptr<Scanner> scanner = file.scanner(layout.delimiter);
  Copy copy = co_await add_columns(*scanner, layout, file.line_end(), added.columns);
  // Without a byte order mark, Excel does not take the file for UTF-8.
  if (std::ranges::any_of(copy.text, [](char c) { return (c & 0x80) != 0; }))
    copy.text.insert(0, "\uFEFF");
  co_return object(
      {{"bytes", Bytes(copy.text.begin(), copy.text.end())}, {"guarded", copy.guarded}});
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
      {.name = "openSheet", .call = open_sheet},
      {.name = "addToFile", .call = add_to_file},
      {.name = "readFile", .start = read_file},
      {.name = "takeColumn", .call = take_column},
      {.name = "previewFile", .start = preview_file},
      {.name = "addColumns", .start = copy_with_columns},
      {.name = "closeFile", .call = close_file},
      {.name = "findColumn", .call = find_column},
      {.name = "summary", .call = summary},
      {.name = "targetKind", .call = target_kind},
  });
  return kCalls;
}

}  // namespace granulearn::api
