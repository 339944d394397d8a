#include "data/csv/csv_sample.hpp"

#include <algorithm>
#include <optional>

#include "base/spelling.hpp"
#include "data/cells/written.hpp"
#include "data/csv/csv_scanner.hpp"
#include "data/limits.hpp"

namespace granulearn {
namespace {

constexpr size_t kMostRecords = 100;
constexpr size_t kMostBytes = 20'000'000;
/// Very wide records end the sample early, though not before there are a few.
constexpr size_t kMostCells = 5000;
constexpr size_t kFewestRecords = 8;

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
  const Written number = parse_number(cell);
  if (number.is_value() && (number.unit.empty() || is_symbol(number.unit))) {
    comma_lead += (number.reads(Way::kSecond) ? 1 : 0) - (number.reads(Way::kFirst) ? 1 : 0);
    return cell.find_first_of(".,") == std::string_view::npos ? Look::kWhole : Look::kFraction;
  }
  if (marks.among_numbers(cell)) return Look::kMark;
  return parse_date(cell).is_value() ? Look::kDate : Look::kWord;
}

/// Whether the cuts are likelier to be spaces and commas within the cells of a single column.
bool is_one_column(const Sample& sample) {
  if (sample.width == 1) return true;
  const Record& first = sample.records.front();
  if (first.cells.size() > 1)
    return sample.delimiter == ' ' && sample.values == 0 && sample.singles > 0;
  if (sample.singles > sample.agreeing && sample.records.back().cells.size() == 1) return true;
  // A name above `New York` or `2,6`, rather than a title above a table.
  const Record& second = sample.records[1];
  if (second.after_blank) return false;
  if (sample.delimiter == ' ') return sample.values < 0.5;
  return sample.delimiter == ',' && sample.width == 2 && sample.count(0, 1, Look::kFraction) == 0 &&
         sample.count(1, 1, Look::kFraction) == 0 &&
         sample.count(1, 1, Look::kWhole) == sample.agreeing && sample.holds_values(0, 1);
}

}  // namespace

Sample::Sample(std::string_view text, size_t start, char delimiter, const Marks& marks)
    : delimiter(delimiter) {
  CsvScanner scanner(text.substr(0, kMostBytes), delimiter);
  scanner.seek(start);
  size_t cells = 0;
  size_t valued = 0;
  bool after_blank = false;
  while (!scanner.done() && records.size() < kMostRecords &&
         (cells < kMostCells || records.size() < kFewestRecords)) {
    Record record{.start = scanner.offset(), .after_blank = after_blank};
    record.cells = scanner.record(kMaxColumns + 1);
    record.end = scanner.offset();
    after_blank = record.cells.text.empty();
    if (after_blank) continue;
    for (size_t j = 0; j < record.cells.size(); ++j) {
      const Look look = look_of(record.cells[j], marks, comma_lead);
      record.looks.push_back(look);
      if (look == Look::kEmpty) continue;
      ++record.filled;
      record.used = j + 1;
      valued += look > Look::kWord ? 1 : 0;
    }
    cells += record.filled;
    records.push_back(std::move(record));
  }
  values = static_cast<double>(valued) / static_cast<double>(cells + 1);
  for (const Record& record : records) {
    const size_t size = record.cells.size();
    const auto alike = static_cast<size_t>(std::ranges::count_if(
        records, [&](const Record& other) { return other.cells.size() == size; }));
    if (size == 1) {
      singles = alike;
    } else if (alike > agreeing) {
      width = size;
      agreeing = alike;
    }
  }
}

size_t Sample::count(size_t j, size_t from, Look least) const {
  size_t found = 0;
  for (size_t i = from; i < records.size(); ++i) found += records[i].look(j) >= least ? 1 : 0;
  return found;
}

bool Sample::holds_values(size_t j, size_t from) const {
  return 2 * count(j, from, Look::kDate) > count(j, from, Look::kWord);
}

Sample best_sample(std::string_view text, size_t start, const Marks& marks) {
  std::optional<Sample> best;
  double best_score = 0;
  const std::string_view head = text.substr(start, 1U << 16U);
  for (const char delimiter : {'\t', ';', '|', ',', ' '}) {
    if (head.find(delimiter) == std::string_view::npos) continue;
    // Spaces also stand in names and in text, so they must leave cleaner cells than a rival does.
    const bool rivalled = delimiter == ' ' && best;
    if (rivalled && best->agreeing == best->records.size() && best->values > 0.75) break;
    Sample sample(text, start, delimiter, marks);
    if (sample.records.empty()) return sample;
    if (is_one_column(sample)) continue;
    // Records that agree count first, against those that do not, then cuts that leave numbers.
    const auto others = static_cast<double>(sample.records.size() - sample.agreeing);
    const double score = static_cast<double>(sample.agreeing) - others + sample.values;
    const bool far_steadier = rivalled && sample.values > 0 && sample.agreeing > 2 * best->agreeing;
    const bool decimal_commas = rivalled && best->delimiter == ',' && sample.comma_lead > 0;
    if (rivalled && sample.values <= best->values && !far_steadier && !decimal_commas) continue;
    if (!best || score > best_score) {
      best = std::move(sample);
      best_score = score;
    }
  }
  // A line end as the delimiter leaves every record in one piece.
  return best ? std::move(*best) : Sample(text, start, '\n', marks);
}

}  // namespace granulearn
