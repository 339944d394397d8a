#include "data/file/read_table.hpp"

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/cell_loops.hpp"
#include "data/cells/column_notes.hpp"
#include "data/layout/head.hpp"
#include "data/layout/trim.hpp"
#include "data/limits.hpp"
#include "data/names.hpp"

namespace granulearn {
namespace {

/// A different name for each column.
Strings column_names(const Strings& header, Notes& notes) {
  Dictionary written;
  for (size_t j = 0; j < header.size(); ++j) written.add(composed(header[j]));
  Dictionary taken;
  ColumnNotes renamed;
  for (size_t j = 0; j < header.size(); ++j) {
    const std::string given = composed(header[j]);
    std::string name = given.empty() ? default_name(j) : given;
    while (taken.find(name) != kNoCode || (name != given && written.find(name) != kNoCode)) {
      name += concat({"_", j + 1});
    }
    taken.add(name);
    if (!given.empty() && name != given) {
      renamed.add("renamed_column",
                  {"Column ", j + 1, " is also called ", in_quotes(given), ", so it was renamed ",
                   in_quotes(name), "."},
                  {.column = name});
    }
  }
  renamed.move_to(notes);
  return std::move(taken).release();
}

class TableReader {
 public:
  TableReader(Scanner& scanner, const Sample& sample, const Dialect& dialect, Reading& reading)
      : scanner_(scanner),
        dialect_(dialect),
        reading_(reading),
        options_(reading.options),
        table_(reading.table),
        head_(find_head(sample, options_, reading.like.source_names(), reading.notes)),
        names_(column_names(head_.names, reading.notes)) {}

  Task<> run(size_t lines) {
    table_.origin.kind = head_.line > 0 ? Origin::Kind::kHeader : Origin::Kind::kNoHeader;
    // A bound on the rows, so that each column is allocated once and a huge table is refused early.
    lines = std::min(lines, options_.bottom_line());
    capacity_ = std::min(lines - std::min(lines, head_.body.line - 1),
                         ((scanner_.size() - head_.body.offset) / head_.needed) + 1);
    require_shape(static_cast<double>(capacity_) - 1, static_cast<double>(head_.needed));

    // A column's numbers are parsed on the way. If it then proves to be a category, or to have the
    // other decimal mark, the file is scanned again for its text.
    Bytes as_text = dialect_.typed ? Bytes(names_.size()) : head_.wordy;
    for (bool first = true;; first = false) {
      start_columns(as_text);
      co_await scan().during(0, 0.85);
      if (first) columns_ = data_columns(table_, head_, scanned_, reading_.notes);
      const Strings header = keep_columns();
      if (first && !scanned_.empty() && !columns_.empty()) {
        rows_ = co_await data_rows(table_, head_, header, scanned_, options_, dialect_.scanned,
                                   reading_.notes)
                    .during(0.85, 0.9);
      }
      keep_rows();
      dialect_.lines = reading_.layout.lines;
      if (co_await type_columns(table_, hints_, dialect_, reading_.notes).during(0.9, 1)) break;
      for (size_t j = 0; j < columns_.size(); ++j) as_text[columns_[j]] = hints_[j].as_text ? 1 : 0;
    }
    Layout& layout = reading_.layout;
    layout.delimiter = dialect_.delimiter;
    layout.decimal = options_.decimal.value_or(decimal_mark());
    layout.header_line = head_.line;
    layout.row_names = head_.row_names;
    layout.width = columns_.back() + 1;
  }

 private:
  void start_columns(const Bytes& as_text) {
    table_.columns.clear();
    for (size_t j = 0; j < names_.size(); ++j) table_.columns.emplace_back().name = names_[j];
    hints_ = hints_for(table_, options_, reading_.like);
    for (size_t j = 0; j < hints_.size(); ++j) {
      const std::optional<ColumnType> type = hints_[j].stated_type();
      hints_[j].as_text =
          as_text[j] != 0 || type == ColumnType::kCategory || type == ColumnType::kText;
    }
  }

  /// Fills the columns with their cells as they stand.
  Task<> scan() {
    constexpr size_t kCellsPerStep = 50'000;
    // More than a footer would explain, so the rest of the file need not be scanned.
    constexpr size_t kManyMisfits = 1000;
    Body body{.needed = head_.needed, .last_line = options_.bottom_line(), .capacity = capacity_};
    body.sinks = std::vector<CellSink>(hints_.size());
    body.rows.reserve(capacity_);
    for (size_t j = 0; j < hints_.size(); ++j) body.sinks[j].as_text = hints_[j].as_text;
    scanner_.seek(head_.body);
    scanner_.skip_to(options_.first_line.value_or(1));
    for (size_t checked = 0; !scanner_.done() && scanner_.place().line <= body.last_line;) {
      const size_t rows = body.rows.size();
      const size_t step = 4 + (kCellsPerStep / hints_.size());
      const size_t count = rows < capacity_ ? std::min(step, capacity_ - rows) : step;
      body.resize(rows + count);
      scanner_.scan(body, count);
      require_shape(static_cast<double>(body.rows.size()), static_cast<double>(head_.needed));
      for (; body.misfits > kManyMisfits && checked < body.rows.size(); ++checked) {
        if (body.rows[checked].misfit > 0) treatment_of(body.rows[checked], head_, options_);
      }
      co_await Progress{share_of(scanner_.place().offset, scanner_.size())};
    }
    table_.rows = body.rows.size();
    body.resize(table_.rows);
    scanned_ = std::move(body.rows);
    for (size_t j = 0; j < hints_.size(); ++j) {
      CellSink& sink = body.sinks[j];
      Column& column = table_.columns[j];
      if ((sink.traits & kDates) != 0 && !sink.as_text) column.type = ColumnType::kDate;
      column.numbers = std::move(sink.numbers);
      column.codes = std::move(sink.codes);
      column.levels = std::move(sink.words).release();
      hints_[j].traits = sink.traits;
    }
  }

  /// Also gives their names as the header has them.
  Strings keep_columns() {
    Strings header;
    for (size_t j = 0; j < columns_.size(); ++j) {
      header.push_back(head_.names[columns_[j]]);
      if (columns_[j] == j) continue;
      hints_[j] = hints_[columns_[j]];
      table_.columns[j] = std::move(table_.columns[columns_[j]]);
    }
    for (; hints_.size() > columns_.size(); hints_.pop_back()) table_.columns.pop_back();
    return header;
  }

  void keep_rows() {
    if (scanned_.empty() || columns_.empty() || (rows_ && rows_->empty())) {
      fail(Code::kInvalidFile,
           {head_.line > 0 ? concat({"The file has a header (", listed(names_), ") but no rows."})
                           : "The file has no rows."},
           {.advice = head_.needed == 1 ? "Pass a file's contents, not its name." : ""});
    }
    std::vector<std::int32_t>& lines = reading_.layout.lines;
    lines.resize(scanned_.size());
    std::ranges::transform(scanned_, lines.begin(), &ScannedRow::line);
    if (!rows_ || rows_->size() == table_.rows) return;
    table_.rows = rows_->size();
    lines = pick(lines, *rows_);
    for (Column& column : table_.columns) {
      column.numbers = pick(column.numbers, *rows_);
      column.codes = pick(column.codes, *rows_);
    }
  }

  /// That of the first column which shows one. Semicolons are what a decimal comma makes necessary.
  [[nodiscard]] Way decimal_mark() const {
    for (const Column& column : table_.columns) {
      const Format& format = column.format;
      if (column.type == ColumnType::kNumber && format.unit != kClock &&
          format.way != Way::kUnknown && !dialect_.typed) {
        return format.way;
      }
    }
    return dialect_.delimiter == ';' ? Way::kSecond : Way::kFirst;
  }

  Scanner& scanner_;
  Dialect dialect_;
  Reading& reading_;
  const ReadOptions& options_;
  Table& table_;
  Head head_;
  Strings names_;
  size_t capacity_ = 0;
  std::vector<ColumnHint> hints_;
  std::vector<ScannedRow> scanned_;
  /// Which of the scanned columns and rows are the table's.
  std::vector<size_t> columns_;
  std::optional<std::vector<size_t>> rows_;
};

void note_unsaved_formulas(const Sheet& sheet, Reading& reading) {
  const Layout& layout = reading.layout;
  ColumnNotes notes;
  for (size_t j = 0; j < layout.width; ++j) {
    for (const size_t line : layout.lines) {
      if (sheet.kind(((line - 1) * sheet.width) + j) != Sheet::Kind::kUnsaved) continue;
      const std::string name = layout.header_line > 0
                                   ? sheet.text(((layout.header_line - 1) * sheet.width) + j)
                                   : default_name(j);
      notes.add(
          "unsaved_formulas",
          {in_quotes(name), " holds formulas whose results are not in the file, from line ", line,
           " on, so those cells are missing. Open the workbook in a spreadsheet program, and "
           "save it again."},
          {.column = name, .line = line});
      break;
    }
  }
  notes.move_to(reading.notes);
}

}  // namespace

Marks Reading::marks() const {
  return options.missing.is_null() ? like.marks() : Marks(options.missing);
}

Task<> read_table(Scanner& scanner, const Sample& sample, size_t lines, Dialect dialect,
                  Reading& reading) {
  const ReadOptions& options = reading.options;
  if (sample.records.empty()) {
    if (options.top_line() == 1 && !options.last_line) {
      fail(Code::kInvalidFile, {"The file is empty."});
    }
    const bool ends_above = options.bottom_line() < options.top_line() || options.top_line() == 1;
    const char* top = options.header_line ? "headerLine" : "firstLine";
    const char* option = ends_above ? "lastLine" : top;
    fail(Code::kInvalidOption, {"Option \"", option, "\" leaves nothing of the file to read."},
         {.option = option});
  }
  reading.table.origin.marks = reading.marks();
  dialect.decimal = options.decimal;
  dialect.date_order = options.date_order;
  TableReader reader(scanner, sample, dialect, reading);
  co_await reader.run(lines);
}

Task<> read_sheet(const Sheet& sheet, Reading& reading) {
  SheetScanner scanner(sheet);
  scanner.skip_to(reading.options.top_line());
  const Sample sample(scanner, Sample::kLong, reading.options.bottom_line(), reading.marks());
  co_await read_table(scanner, sample, sheet.kinds.size() / sheet.width, {.typed = true}, reading);
  note_unsaved_formulas(sheet, reading);
}

}  // namespace granulearn
