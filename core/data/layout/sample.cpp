#include "data/layout/sample.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "data/cells/written.hpp"

namespace granulearn {
namespace {

/// Very wide records end the sample early, though not before there are a few.
constexpr size_t kMostCells = 5000;
constexpr size_t kFewestRecords = 8;

}  // namespace

Look look_of(std::string_view cell, const Marks& marks, int& comma_lead) {
  if (cell.empty()) return Look::kEmpty;
  // Most cells are digits with at most a point, and need no parsing.
  const size_t point = cell.find('.');
  const auto digits = static_cast<size_t>(std::ranges::count_if(cell, is_digit));
  if (digits == cell.size()) return Look::kWhole;
  if (digits > 0 && point != std::string_view::npos &&
      digits + (cell[0] == '-' ? 2 : 1) == cell.size()) {
    if (cell.size() - point != 4 || cell[0] == '0') --comma_lead;
    return Look::kFraction;
  }
  const Written number = parse_number(without_flag(cell));
  if (number.is_value() && (number.unit.empty() || is_symbol(number.unit))) {
    comma_lead += (number.reads(Way::kSecond) ? 1 : 0) - (number.reads(Way::kFirst) ? 1 : 0);
    return cell.find_first_of(".,") == std::string_view::npos ? Look::kWhole : Look::kFraction;
  }
  if (marks.among_numbers(cell)) return Look::kMark;
  if (digits == 0) return Look::kWord;
  const bool timed = parse_date(cell).is_value() ||
                     (cell.find(':') != std::string_view::npos && parse_clock(cell).is_value());
  return timed ? Look::kDate : Look::kWord;
}

Sample::Sample(Scanner& scanner, size_t most, size_t last_line, const Marks& marks) {
  size_t cells = 0;
  size_t room = 0;  // Empty cells too.
  size_t valued = 0;
  size_t weight = 0;
  bool after_blank = false;
  while (!scanner.done() && scanner.place().line <= last_line && records.size() < most &&
         (std::max(cells, room / 8) < kMostCells || records.size() < kFewestRecords)) {
    Record record{.start = scanner.place(), .after_blank = after_blank};
    record.cells = scanner.record();
    record.end = scanner.place();
    record.written = scanner.written(record.start, record.end);
    after_blank = record.cells.text.empty();
    if (after_blank) continue;
    const size_t size = record.cells.size();
    for (size_t j = 0; j < size; ++j) {
      const Look look = look_of(record.cells[j], marks, comma_lead);
      record.looks.push_back(look);
      if (look == Look::kEmpty) continue;
      if (record.filled++ == 0) record.first = j;
      record.used = j + 1;
      record.values += look > Look::kWord ? 1 : 0;
    }
    cells += record.filled;
    room += size;
    valued += record.values;
    records.push_back(std::move(record));

    // The width at which most cuts are made again: export details are many, but narrow.
    const auto alike = static_cast<size_t>(std::ranges::count_if(
        records, [&](const Record& other) { return other.cells.size() == size; }));
    if (size == 1) {
      singles = alike;
    } else if (agreeing == 0 || (alike - 1) * (size - 1) > weight) {
      weight = (alike - 1) * (size - 1);
      width = size;
      agreeing = alike;
    }
  }
  values = static_cast<double>(valued) / static_cast<double>(cells + 1);
}

size_t Sample::count(size_t j, size_t from, Look least) const {
  size_t found = 0;
  for (size_t i = from; i < records.size(); ++i) {
    const Record& record = records[i];
    if (record.look(j) >= least && (width == 1 || !record.is_lone_word())) ++found;
  }
  return found;
}

bool Sample::holds_values(size_t j, size_t from) const {
  // The lower half counts twice, since the upper may still be preamble.
  const size_t middle = (from + records.size()) / 2;
  return 2 * (count(j, from, Look::kDate) + count(j, middle, Look::kDate)) >
         count(j, from, Look::kWord) + count(j, middle, Look::kWord);
}

bool Sample::recurs(size_t i, size_t j) const {
  const Strings& own = records[i].cells;
  for (size_t later = i + 1; later < records.size(); ++later) {
    const Strings& cells = records[later].cells;
    if (j < cells.size() && cells[j] == own[j] && (width == 1 || cells.text != own.text)) {
      return true;
    }
  }
  return false;
}

}  // namespace granulearn
