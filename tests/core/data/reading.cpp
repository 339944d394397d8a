#include "reading.hpp"

#include <utility>

#include "support/errors.hpp"

namespace granulearn {

Read read(std::string_view text, const Value& options, const Schema& like) {
  ReadOptions parsed;
  read_options(options, parsed.fields());
  Read out;
  read_csv(text, parsed, like, out.table, out.notes).finish();
  return out;
}

std::string shown(const Table& table) {
  std::string out;
  for (const Column& column : table.columns) {
    out += concat({out.empty() ? "" : ",", column.name, ":",
                   kColumnTypes[static_cast<size_t>(column.type)].substr(0, 1)});
  }
  for (size_t i = 0; i < table.rows; ++i) {
    char before = '|';
    for (const Column& column : table.columns) {
      out += std::exchange(before, ',');
      if (column.is_missing(i)) {
        out += '_';
      } else if (!column.is_numeric()) {
        out += column.levels[column.codes[i]];
      } else {
        const double value = column.numbers[i];
        out += column.type == ColumnType::kDate ? date_text(value) : number_text(value);
      }
    }
  }
  return out;
}

std::string outcome(std::string_view text, const Value& options, const Schema& like) {
  std::string table;
  const std::string failure = failure_of([&] { table = shown(read(text, options, like).table); });
  return table.empty() ? failure : table;
}

std::string shown(const Notes& notes) {
  std::string out;
  for (const Note& note : notes) out += concat({note.code, ": ", note.message, "\n"});
  return out;
}

}  // namespace granulearn
