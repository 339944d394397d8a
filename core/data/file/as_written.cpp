#include "data/file/as_written.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/spelling.hpp"
#include "data/names.hpp"

namespace granulearn {
namespace {

constexpr size_t kCellsPerStep = 20'000;

bool has_any(std::string_view text, std::string_view signs) {
  return text.find_first_of(signs) != std::string_view::npos;
}

class Writer {
 public:
  Writer(const Layout& layout, std::string_view line_end)
      : layout_(layout), line_end_(line_end), delimiter_(layout.shown_delimiter()) {}

  /// Writes the first `width` cells of a record, then `added`, then any cells that are left.
  void write(const Strings& cells, std::string_view written, size_t width, const Strings& added) {
    const size_t start = copy_.text.size();
    const size_t guarded = copy_.guarded;
    for (size_t j = 0; j < width; ++j) put(j < cells.size() ? cells[j] : "", j == 0);
    // Its own spacing and quotes stay, unless a cell had to change.
    if (copy_.guarded == guarded && cells.size() == width && !written.empty() &&
        delimiter_ == layout_.delimiter) {
      copy_.text.resize(start);
      copy_.text += written;
    }
    for (size_t j = 0; j < added.size(); ++j) put(added[j], false);
    size_t used = cells.size();
    while (used > width && cells[used - 1].empty()) --used;
    for (size_t j = width; j < used; ++j) put(cells[j], false);
    copy_.text += line_end_;
  }

  [[nodiscard]] std::string text_of(const Column& column, size_t row) const {
    if (column.is_missing(row)) return {};
    if (column.code(row) != kNoCode) return std::string(column.levels[column.codes[row]]);
    std::string text = number_text(column.numbers[row]);
    if (layout_.decimal == Way::kSecond) std::ranges::replace(text, '.', ',');
    return text;
  }

  [[nodiscard]] Copy release() && { return std::move(copy_); }

 private:
  void put(std::string_view cell, bool first) {
    std::string& out = copy_.text;
    if (!first) out += delimiter_;
    const bool quoted = has_any(cell, "\"\r\n") || has_any(cell, {&delimiter_, 1}) ||
                        (delimiter_ == ' ' && !first && cell.empty()) ||
                        (delimiter_ == ' ' && has_any(cell, "\t"));
    if (quoted) out += '"';
    bool guarded = false;
    for (size_t i = 0; i < cell.size(); ++i) {
      // A spreadsheet that is set to another delimiter starts a cell after that one.
      const bool starts =
          i == 0 || (cell[i - 1] != delimiter_ && has_any(cell.substr(i - 1, 1), ",;\t\r\n"));
      if (starts && would_run(cell.substr(i))) {
        out += '\'';
        guarded = true;
      }
      out.append(cell[i] == '"' ? 2 : 1, cell[i]);
    }
    if (quoted) out += '"';
    copy_.guarded += guarded ? 1 : 0;
  }

  const Layout& layout_;
  std::string_view line_end_;
  char delimiter_;
  Copy copy_;
};

Value line_at(Scanner& scanner, Place place) {
  constexpr size_t kMostCells = 200;
  scanner.seek(place);
  const Strings cells = scanner.record();
  Value::List shown;
  for (size_t j = 0; j < std::min(cells.size(), kMostCells); ++j) shown.emplace_back(cells[j]);
  return object({{"line", place.line}, {"cells", std::move(shown)}});
}

}  // namespace

Task<Value> preview_lines(Scanner& scanner, size_t count) {
  // The first `count` places, then a ring of the latest.
  std::vector<Place> places(2 * count);
  const auto slot = [&](size_t i) { return i < count ? i : count + (i % count); };
  size_t records = 0;
  for (size_t work = 0; !scanner.done();) {
    const Place place = scanner.place();
    const Strings cells = scanner.record();
    if (!cells.text.empty()) places[slot(records++)] = place;
    work += cells.size();
    if (work < kCellsPerStep) continue;
    work = 0;
    co_await Progress{share_of(place.offset, scanner.size())};
  }
  std::array<Value::List, 2> ends;
  for (size_t i = 0; i < records; ++i) {
    if (i == count) i = std::max(i, records - count);
    ends[i < count ? 0 : 1].push_back(line_at(scanner, places[slot(i)]));
  }
  co_return object({{"top", std::move(ends[0])}, {"bottom", std::move(ends[1])}});
}

bool would_run(std::string_view cell) {
  // Bounds the work on a cell with very many commas. Whatever is longer counts as a formula.
  constexpr size_t kLongest = 200;
  const bool is_long = cell.size() > kLongest;
  cell = cell.substr(0, kLongest);
  while (skip_space(cell) || skip(cell, "\"")) {
  }
  if (cell.empty()) return is_long;
  if (skip(cell, "=") || skip(cell, "\uFF1D")) return !cell.empty();
  bool signed_text = false;
  for (const char* sign : {"+", "-", "@", "\uFF0B", "\uFF0D", "\uFF20"}) {
    signed_text = signed_text || skip(cell, sign);
  }
  // After a sign, it takes a call, a link, an operator or a cell's address: not -ve or +44 20.
  if (!signed_text || is_long) return signed_text;
  if (!cell.empty() && is_digit(cell[0]) && parse_number(cell).is_value()) return false;
  bool operand = false;
  bool address = false;
  for (size_t i = 0; i < cell.size(); ++i) {
    operand = operand || is_digit(cell[i]) || is_letter(cell[i]);
    address = address || (i > 0 && is_digit(cell[i]) && is_letter(cell[i - 1]));
  }
  return address || (operand && has_any(cell, "(|![+-*/^&=<>"));
}

Task<Copy> add_columns(Scanner& scanner, const Layout& layout, std::string_view line_end,
                       std::span<const Column> added) {
  const std::vector<std::int32_t>& lines = layout.lines;
  std::vector<std::int32_t> row_on(lines.empty() ? 0 : std::ranges::max(lines) + 1, kNoCode);
  for (size_t row = 0; row < lines.size(); ++row)
    row_on[lines[row]] = static_cast<std::int32_t>(row);
  const auto row_at = [&](size_t line) { return line < row_on.size() ? row_on[line] : kNoCode; };
  Strings names;
  for (const Column& column : added) names.push_back(column.name);

  Writer writer(layout, line_end);
  bool has_header = layout.header_line > 0;
  for (size_t work = 0; !scanner.done();) {
    const Place place = scanner.place();
    Strings cells = scanner.record();
    std::string_view written = scanner.written(place, scanner.place());
    // A stray quote above the table, which reading stepped over, must not swallow its lines.
    for (size_t line = place.line + 1; line < scanner.place().line; ++line) {
      if (line != layout.header_line && row_at(line) == kNoCode) continue;
      scanner.seek(place);
      scanner.skip_to(place.line + 1);
      cells = {};
      cells.push_back(scanner.written(place, scanner.place()));
      written = {};
    }
    const std::int32_t row = row_at(place.line);
    if (row != kNoCode && !std::exchange(has_header, true)) {
      Strings header;
      for (size_t j = 0; j < layout.width; ++j) header.push_back(default_name(j));
      writer.write(header, {}, layout.width, names);
    }
    if (place.line == layout.header_line) {
      writer.write(cells, written, layout.width - (layout.row_names ? 1 : 0), names);
    } else if (row == kNoCode && (place.line < layout.header_line || cells.size() < layout.width)) {
      writer.write(cells, written, cells.size(), {});
    } else {
      Strings values;
      for (const Column& column : added) {
        values.push_back(row == kNoCode ? "" : writer.text_of(column, row));
      }
      writer.write(cells, written, layout.width, values);
    }
    work += cells.size();
    if (work < kCellsPerStep) continue;
    work = 0;
    co_await Progress{share_of(place.offset, scanner.size())};
  }
  co_return std::move(writer).release();
}

}  // namespace granulearn
