#include "data/csv/csv_tidy.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "data/cell_loops.hpp"

namespace granulearn {
namespace {

/// Drops columns with no name and no cells. Without a header, only the last ones go, so that the
/// rest keep their places.
void drop_empty_columns(const CsvLayout& layout, Table& table, std::vector<ColumnHint>& hints) {
  size_t kept = 0;
  size_t last_filled = 0;
  for (size_t j = 0; j < hints.size(); ++j) {
    const Column& column = table.columns[j];
    const bool filled =
        !layout.header[j].empty() || !column.numbers.empty() || !column.codes.empty();
    if (!filled && layout.has_header) continue;
    hints[kept] = hints[j];
    if (kept != j) table.columns[kept] = std::move(table.columns[j]);
    ++kept;
    if (filled) last_filled = kept;
  }
  for (; hints.size() > last_filled; hints.pop_back()) table.columns.pop_back();
}

/// Spreadsheets often end in a row of sums, which is no observation.
void drop_total_row(Table& table, Notes& notes) {
  const size_t last = table.rows - 1;
  const auto first = std::ranges::find_if(
      table.columns, [&](const Column& column) { return !column.is_missing(last); });
  if (table.rows < 3 || first == table.columns.end() || first->code(last) == kNoCode) return;
  const std::string_view word = first->levels[first->code(last)];
  std::string key = folded(word);
  if (key.ends_with(':')) key.pop_back();
  if (!is_among(key, "|total|totals|grand total|sum|summe|gesamt|totale|totaal|") ||
      count_codes(first->codes, first->levels.size())[first->code(last)] > 1) {
    return;
  }
  add_note(notes, "total_row",
           {"The last row, ", in_quotes(word), ", was skipped as a row of totals."});
  table.rows = last;
  for (Column& column : table.columns) {
    if (!column.numbers.empty()) column.numbers.pop_back();
    if (!column.codes.empty()) column.codes.pop_back();
  }
}

/// Files that were joined end to end have the header again where each part starts.
void drop_repeated_headers(const Strings& header, Table& table, Notes& notes) {
  const auto repeats = [&](size_t row) {
    for (size_t j = 0; j < table.columns.size(); ++j) {
      const Column& column = table.columns[j];
      const bool same = column.code(row) == kNoCode
                            ? header[j].empty() && column.is_missing(row)
                            : trimmed(column.levels[column.codes[row]]) == header[j];
      if (!same) return false;
    }
    return true;
  };
  // In a single column, such a row could be data.
  const Column& last = table.columns[header.size() - 1];
  size_t row = header.size() > 1 && (!last.codes.empty() || last.numbers.empty()) ? 0 : table.rows;
  while (row < table.rows && !repeats(row)) ++row;
  if (row == table.rows) return;
  add_note(notes, "repeated_header",
           {"Rows that repeat the header, such as row ", row + 1, ", were skipped."});
  std::vector<size_t> kept;
  for (row = 0; row < table.rows; ++row) {
    if (!repeats(row)) kept.push_back(row);
  }
  table = table.take(kept);
}

}  // namespace

void tidy(const CsvLayout& layout, Table& table, std::vector<ColumnHint>& hints, Notes& notes) {
  if (layout.has_header) drop_repeated_headers(layout.header, table, notes);
  if (table.rows == 0) return;
  drop_empty_columns(layout, table, hints);
  drop_total_row(table, notes);
}

}  // namespace granulearn
