#include "data/csv/csv.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/cells/column_types.hpp"
#include "data/csv/csv_layout.hpp"
#include "data/csv/csv_scanner.hpp"
#include "data/csv/csv_tidy.hpp"
#include "data/limits.hpp"
#include "data/names.hpp"

namespace granulearn {
namespace {

[[noreturn]] void fail_open_quote(std::string_view text, size_t offset) {
  fail(Code::kInvalidFile,
       {"The quote that opens on line ", line_at(text, offset),
        " is never closed. Close it; a quote within a quoted cell is written twice."});
}

[[noreturn]] void fail_ragged(std::string_view text, CsvScanner& scanner, const CsvLayout& layout) {
  const size_t line = line_at(text, scanner.offset());
  const size_t cells = scanner.record(kMaxColumns + 1).size();
  fail(Code::kInvalidFile,
       {"Line ", line, " has ", cells, cells == 1 ? " cell" : " cells", ", but the ",
        layout.has_header ? "header" : "first row", " has ", layout.needed,
        ". Mend or remove that line, put quotes around cells that hold the separator, ",
        "or set \"delimiter\"."});
}

/// A bound on the rows, so that each column is allocated once and a huge table is refused early.
Task<size_t> most_rows(std::string_view body, size_t needed) {
  constexpr size_t kStep = size_t{1} << 23U;
  size_t lines = 0;
  for (size_t start = 0; start < body.size(); start += kStep) {
    lines += count_line_ends(body.substr(start, kStep));
    co_await Progress{0};
  }
  co_return std::min(lines, body.size() / needed) + 1;
}

/// Fills the columns with their cells as they stand.
Task<> scan(std::string_view text, const CsvLayout& layout, size_t capacity, Table& table,
            std::span<ColumnHint> hints) {
  constexpr size_t kCellsPerStep = 50'000;
  std::vector<CellSink> sinks(hints.size());
  for (size_t j = 0; j < sinks.size(); ++j) sinks[j].as_text = hints[j].as_text;
  const auto resize = [&](size_t rows) {
    for (CellSink& sink : sinks) {
      if (!sink.numbers.empty()) sink.numbers.resize(rows, kMissing);
      if (!sink.codes.empty()) sink.codes.resize(rows, kNoCode);
    }
  };
  CsvScanner scanner(text, layout.delimiter, layout.way);
  scanner.seek(layout.body);
  for (table.rows = 0; !scanner.done();) {
    const size_t end = table.rows + 4 + (kCellsPerStep / sinks.size());
    const size_t bounded = std::max(std::min(end, capacity), table.rows + 1);
    resize(bounded);
    if (!scanner.scan(sinks, layout.needed, table.rows, bounded, capacity)) {
      fail_ragged(text, scanner, layout);
    }
    co_await Progress{share_of(scanner.offset(), text.size())};
  }
  if (scanner.met_open_quote()) fail_open_quote(text, scanner.open_quote_offset());
  resize(table.rows);
  for (size_t j = 0; j < sinks.size(); ++j) {
    table.columns[j].numbers = std::move(sinks[j].numbers);
    table.columns[j].codes = std::move(sinks[j].codes);
    table.columns[j].levels = std::move(sinks[j].words).release();
    hints[j].traits = sinks[j].traits;
  }
}

/// A different name for each column.
Strings column_names(const CsvLayout& layout, Notes& notes) {
  Dictionary written;
  for (size_t j = 0; j < layout.header.size(); ++j) written.add(composed(layout.header[j]));
  Dictionary taken;
  for (size_t j = 0; j < layout.header.size(); ++j) {
    const std::string given = composed(layout.header[j]);
    std::string name = given.empty() ? default_name(j) : given;
    while (taken.find(name) != kNoCode || (name != given && written.find(name) != kNoCode)) {
      name += concat({"_", j + 1});
    }
    taken.add(name);
    if (!given.empty() && name != given) {
      add_note(notes, "renamed_column",
               {"Column ", j + 1, " is also called ", in_quotes(given), ", so it was renamed ",
                in_quotes(name), "."});
    }
  }
  return std::move(taken).release();
}

ColumnType type_named(const Value& name) {
  for (size_t i = 0; i < kColumnTypes.size(); ++i) {
    if (name == Value(kColumnTypes[i])) return static_cast<ColumnType>(i);
  }
  fail(Code::kInvalidOption,
       {R"(Option "types" takes "number", "category", "date" or "text", for all columns or by )"
        "column name, not ",
        name.describe(), "."});
}

std::vector<ColumnHint> hints_for(const Table& table, const ReadOptions& options,
                                  const Schema& like) {
  std::vector<ColumnHint> hints(table.columns.size());
  like.describe_columns(table, hints);
  if (options.types.is<Value::Object>()) {
    const Strings names = table.names();
    for (const auto& [name, type] : options.types.as<Value::Object>()) {
      if (!type.is_null())
        hints[find_name(names, name, "Option \"types\"")].type = type_named(type);
    }
  } else if (!options.types.is_null()) {
    for (ColumnHint& hint : hints) hint.type = type_named(options.types);
  }
  return hints;
}

}  // namespace

void require_csv(std::string_view head, bool maybe_wide) {
  const auto refuse_if = [](bool holds, const char* what) {
    if (holds) fail(Code::kInvalidFile, {"This is ", what, ", not CSV. Convert it to CSV first."});
  };
  refuse_if(head.starts_with("PK\3\4"), "an Excel workbook (.xlsx) or another zip archive");
  refuse_if(head.starts_with("\xD0\xCF\x11\xE0"),
            "an Excel workbook (.xls) or another Office file");
  refuse_if(head.starts_with("\x1F\x8B"), "a gzip archive");
  refuse_if(head.starts_with("%PDF-"), "a PDF file");
  if (maybe_wide || head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) return;
  head = head.substr(0, 1024);
  const auto controls = static_cast<size_t>(std::ranges::count_if(
      head, [](unsigned char c) { return c < '\t' || (c > '\r' && c < '\x1A'); }));
  refuse_if(
      controls > 2 && controls > head.size() / 32 && head.find('\0') != std::string_view::npos,
      "a binary file (or UTF-16 text, which needs the option \"encoding\")");
  std::string start = folded(head.substr(0, 64));
  std::erase(start, ' ');
  refuse_if(start.starts_with("[{") || start.starts_with("{\"") || start.starts_with("[["), "JSON");
  refuse_if(
      start.starts_with("<!doctype") || start.starts_with("<html") || start.starts_with("<?xml"),
      "HTML or XML");
}

Task<> read_csv(std::string_view text, const ReadOptions& options, const Schema& like, Table& table,
                Notes& notes) {
  require_file_size(static_cast<double>(text.size()));
  require_csv(text, false);
  // Pasted from a chat or a README. The opening fence is skipped like any title.
  if (text.starts_with("```") && trimmed(text).ends_with("\n```"))
    text = text.substr(0, text.rfind("```"));
  table.origin.marks = options.missing.is_null() ? like.marks() : Marks(options.missing);
  const CsvLayout layout =
      find_layout(text, options, table.origin.marks, like.source_names(), notes);
  if (layout.needed == 0) {
    if (std::ranges::count(text, '"') % 2 == 1) fail_open_quote(text, text.find('"'));
    fail(Code::kInvalidFile, {"The file is empty."});
  }
  table.origin.kind = layout.has_header ? Origin::Kind::kHeader : Origin::Kind::kNoHeader;
  const Strings names = column_names(layout, notes);
  const size_t capacity = co_await most_rows(text.substr(layout.body), layout.needed);
  require_shape(static_cast<double>(capacity - 1), static_cast<double>(layout.needed));
  const Dialect dialect{.delimiter = layout.delimiter,
                        .scanned = layout.way,
                        .decimal = options.decimal,
                        .date_order = options.date_order};

  // A column's numbers are parsed on the way. If it then proves to be a category, or to have the
  // other decimal mark, the file is scanned again for its text.
  Bytes as_text = layout.wordy;
  for (const size_t layout_notes = notes.size();;) {
    table.columns.clear();
    for (size_t j = 0; j < names.size(); ++j) table.columns.emplace_back().name = names[j];
    std::vector<ColumnHint> hints = hints_for(table, options, like);
    for (size_t j = 0; j < hints.size(); ++j) {
      const std::optional<ColumnType> type = hints[j].stated_type();
      hints[j].position = j;
      hints[j].as_text =
          as_text[j] != 0 || type == ColumnType::kCategory || type == ColumnType::kText;
    }
    co_await scan(text, layout, capacity, table, hints).during(0, 0.9);
    tidy(layout, table, hints, notes);
    if (table.rows == 0) {
      fail(Code::kInvalidFile,
           {"The file has a header (", listed(names), ") but no rows.",
            layout.needed == 1 ? " Pass a file's contents, not its name." : ""});
    }

    if (co_await type_columns(table, hints, dialect, notes).during(0.9, 1)) co_return;
    while (notes.size() > layout_notes) notes.pop_back();
    for (const ColumnHint& hint : hints) as_text[hint.position] = hint.as_text ? 1 : 0;
  }
}

}  // namespace granulearn
