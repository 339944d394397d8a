#include "data/cells/column_fit.hpp"

#include <algorithm>

#include "data/cell_loops.hpp"

namespace granulearn {
namespace {

/// Strays may be more than a tenth of the cells only if they are a few words, such as `<LOD`.
constexpr size_t kMostStrayWords = 3;

/// The first symbol beside a number, or else a word that stands beside most of them.
std::string unit_of(const Column& column, std::span<const size_t> counts, size_t filled) {
  constexpr size_t kLevelsTried = 200;
  std::string_view word;
  size_t with_word = 0;
  size_t tried = 0;
  for (size_t level = 0; level < std::min(counts.size(), kLevelsTried); ++level) {
    const Written number = parse_number(column.levels[level]);
    tried += counts[level];
    if (!number.is_value() || number.unit.empty()) continue;
    if (is_symbol(number.unit)) return std::string(number.unit);
    if (word.empty()) word = number.unit;
    if (word == number.unit) with_word += counts[level];
  }
  return std::string(2 * with_word > tried + filled ? word : "");
}

void add_value(ColumnFit& fit, const Written& written, size_t level, size_t count) {
  fit.values[level] = written.values;
  fit.cells += count;
  fit.code_cells += written.is_code ? count : 0;
  fit.format.respelt |= written.respelt;
  if (!written.reads(Way::kSecond)) fit.sure[0] += count;
  if (!written.reads(Way::kFirst)) fit.sure[1] += count;
  if (written.is_ambiguous() && fit.first_ambiguous == kNoCode) {
    fit.first_ambiguous = static_cast<std::int32_t>(level);
  }
}

}  // namespace

Way ColumnFit::way() const {
  if (sure[0] > 20 * sure[1]) return Way::kFirst;
  return sure[1] > 20 * sure[0] ? Way::kSecond : Way::kUnknown;
}

std::vector<double> ColumnFit::read(Way way) const {
  std::vector<double> out(values.size());
  for (size_t level = 0; level < out.size(); ++level) {
    out[level] = Written{.values = values[level]}.value(way);
  }
  return out;
}

Task<ColumnFit> fit_column(const Column& column, std::span<const size_t> counts, ColumnType type,
                           std::optional<Way> only, const Marks& marks, bool thorough) {
  ColumnFit fit{.type = type};
  const size_t plain = extent_of(column.numbers).count;
  // Objects hold dates as `Date`s, which come as numbers, or as strings.
  (type == column.type ? fit.cells : fit.stray_cells) = plain;
  const size_t rows = std::max(column.codes.size(), column.numbers.size());
  if (type == ColumnType::kNumber) fit.format.unit = unit_of(column, counts, plain);
  for (size_t level = 0; level < counts.size(); ++level) {
    const size_t too_many =
        fit.cells == 0 && fit.stray_words > kMostStrayWords ? rows / 10 : rows / 2;
    if (!thorough && fit.stray_cells > too_many) co_return ColumnFit{.stray_cells = rows};
    if (level % 8192 == 8191) co_await Progress{share_of(level, counts.size())};
    fit.values.push_back({kMissing, kMissing});
    const size_t count = counts[level];
    if (count == 0) continue;
    const std::string_view text = column.levels[level];
    Written written = type == ColumnType::kNumber ? parse_number(text) : parse_date(text);
    if (only) written.values[*only == Way::kFirst ? 1 : 0] = kMissing;
    if (fit.format.unit.empty() && is_symbol(written.unit)) fit.format.unit = written.unit;
    const bool unit_fits =
        written.unit == fit.format.unit || (written.unit.empty() && is_symbol(fit.format.unit));
    if (written.is_value() && unit_fits) {
      add_value(fit, written, level, count);
    } else if (marks.among_numbers(text)) {
      fit.format.blanked.push_back(text);
    } else {
      if (fit.first_stray == kNoCode) fit.first_stray = static_cast<std::int32_t>(level);
      fit.stray_cells += count;
      ++fit.stray_words;
      fit.commonest_stray = std::max(fit.commonest_stray, count);
    }
  }
  fit.format.strays = fit.stray_cells > 0;
  co_return fit;
}

bool is_convincing(const ColumnFit& fit, const Column& column) {
  constexpr size_t kScale = 12;  // The most steps that a scale such as 1, 2, 3, more has.
  const size_t filled = fit.cells + fit.stray_cells;
  if (fit.cells == 0 || 2 * fit.stray_cells > fit.cells) return false;
  const bool rare = 10 * fit.stray_cells <= filled;
  if (!rare && fit.stray_words > kMostStrayWords) return false;
  const bool worded = !fit.format.unit.empty() && !is_symbol(fit.format.unit);
  if (fit.type == ColumnType::kDate || (fit.stray_cells + fit.code_cells == 0 && !worded))
    return true;

  std::vector<double> numbers = column.numbers;
  numbers.resize(column.codes.size(), kMissing);
  decode(column.codes, fit.read(Way::kFirst), numbers);
  const bool whole = all_whole(numbers);
  if (fit.code_cells > 0 && whole) return false;
  const size_t distinct = count_distinct(numbers, kScale + 1);
  const Extent extent = extent_of(numbers);
  const bool is_scale = distinct <= kScale && (fit.cells >= 3 * distinct ||
                                               (whole && extent.high - extent.low <= kScale));
  if (worded && distinct <= kScale &&
      (is_scale || column.levels[0].find(' ') == std::string_view::npos))
    return false;
  return !is_scale || (rare && fit.commonest_stray <= std::max<size_t>(1, filled / 50));
}

}  // namespace granulearn
