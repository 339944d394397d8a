// Any text is either refused with an `Error` or read into a table that a schema can use.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/error.hpp"
#include "data/csv/csv.hpp"
#include "data/csv/csv_scanner.hpp"
#include "data/csv/delimiter.hpp"
#include "data/file/as_written.hpp"
#include "data/summary.hpp"

namespace granulearn {
namespace {

void expect(bool holds) {
  if (!holds) std::abort();
}

/// Most values of `choice` leave everything to be worked out.
ReadOptions options_for(std::uint8_t choice) {
  ReadOptions options;
  switch (choice % 16) {
    case 0: options.header = choice >= 128; break;
    case 1: options.delimiter = choice >= 128 ? " " : ";"; break;
    case 2:
      options.decimal = options.date_order = choice >= 128 ? Way::kFirst : Way::kSecond;
      break;
    case 3: options.types = kColumnTypes[choice / 64]; break;
    case 4: options.missing = choice >= 128 ? Value::List{0, "x"} : Value::List{}; break;
    case 5:
      options.short_rows = options.long_rows = choice >= 128 ? Misfit::kKeep : Misfit::kSkip;
      break;
    case 6: options.header_line = 1 + (choice / 64); break;
    case 7: options.first_line = 1 + (choice / 64); break;
    case 8: options.last_line = 1 + (choice / 32); break;
    default: break;
  }
  return options;
}

void check_inputs(const Schema& schema, const Table& table) {
  const Inputs inputs = schema.inputs(table);
  for (size_t i = 0; i < table.rows; ++i) {
    for (size_t j = 0; j < schema.feature_count(); ++j) {
      const double cell = inputs.cells(i, j);
      expect(!std::isinf(cell));
      if (inputs.kinds[j] == InputKind::kCategory) {
        expect(std::isnan(cell) ||
               (cell >= kUnseen && cell < static_cast<double>(schema.level_count(j))));
      }
    }
  }
  expect(schema.targets(table).size() == table.rows);
}

/// Every row is found again on its line, and gets the cell that is meant for it.
void check_copy(std::string_view text, const Layout& layout) {
  Column added{.name = "added", .codes = std::vector<std::int32_t>(layout.lines.size())};
  added.add_level("\x02");
  CsvScanner scanner(text, layout.delimiter);
  scanner.seek(text_start(text));
  const Copy copy = add_columns(scanner, layout, "\n", {&added, 1}).finish();
  const auto marks = static_cast<size_t>(std::ranges::count(copy.text, '\x02'));
  expect(text.find('\x02') != std::string_view::npos || marks == layout.lines.size());
  scanner.seek({});
  preview_lines(scanner, 3).finish();
}

void exercise(std::string_view text, std::uint8_t choice) {
  const ReadOptions options = options_for(choice);
  Table table;
  Notes notes;
  Schema schema{SchemaOptions(), Preset::kAuto};
  try {
    Reading reading{.options = options, .like = schema, .table = table, .notes = notes};
    read_csv(text, reading).finish();
    expect(reading.layout.lines.size() == table.rows);
    check_copy(text, reading.layout);
    for (const Column& column : table.columns) {
      expect((column.is_numeric() ? column.numbers.size() : column.codes.size()) == table.rows);
      static_cast<void>(summarize(column));
    }
    if (choice % 3 == 0) {
      schema.extend(table);
    } else {
      schema = Schema::infer(table, {}, suited_kind(table.columns.back()), notes, Preset::kAuto);
    }
  } catch (const Error&) {
    return;
  }
  // A schema must take the table that it came from.
  check_inputs(from_bytes<Schema>(to_bytes(schema)), table);
  try {
    read_csv(text, options, schema, table, notes).finish();
    check_inputs(schema, table);
  } catch (const Error&) {
    return;
  }
}

}  // namespace
}  // namespace granulearn

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  if (size > 0) granulearn::exercise({reinterpret_cast<const char*>(data) + 1, size - 1}, data[0]);
  return 0;
}
