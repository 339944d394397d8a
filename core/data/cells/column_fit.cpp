#include "data/cells/column_fit.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "data/cell_loops.hpp"

namespace granulearn {
namespace {

/// Strays may be more than a tenth of the cells only if they are a few words, such as `<LOD`.
constexpr size_t kMostStrayWords = 3;

/// Works out what stands beside the numbers. The unit is that of a clock, the first symbol, or a
/// word beside most of them. Letters are flags if a tenth of the numbers go without.
void find_unit(const Column& column, std::span<const size_t> counts, size_t plain, Format& format) {
  constexpr size_t kLevelsTried = 200;
  std::string_view word;
  size_t with_word = 0;
  size_t timed = 0;
  size_t filled = plain;
  for (size_t level = 0; level < std::min(counts.size(), kLevelsTried); ++level) {
    const std::string_view text = column.levels[level];
    if (counts[level] == 0 || Marks().among_numbers(text)) continue;
    filled += counts[level];
    timed += parse_clock(text).is_value() && !parse_date(text).is_value() ? counts[level] : 0;
    const Written number = parse_number(text);
    if (!number.is_value()) continue;
    if (is_symbol(number.unit) && format.unit.empty()) format.unit = number.unit;
    if (number.unit.empty() || is_symbol(number.unit)) {
      plain += counts[level];
    } else if (word.empty() || word == number.unit) {
      word = number.unit;
      with_word += counts[level];
    }
  }
  // `45 min` alone is 45, but beside `1 h 30 min` it is a duration.
  if (2 * timed > filled && timed > with_word) {
    format.unit = kClock;
  } else if (10 * plain >= filled && plain > 0 && (2 * with_word <= filled || is_flag(word))) {
    format.flagged = true;
  } else if (format.unit.empty() && 2 * with_word > filled) {
    format.unit = word;
  }
}

void add_value(ColumnFit& fit, const Written& written, size_t level, size_t count) {
  fit.values[level] = written.values;
  fit.cells += count;
  if (written.is_code && fit.first_label == kNoCode) {
    fit.first_label = static_cast<std::int32_t>(level);
  }
  fit.format.respelt |= written.respelt;
  if (written.is_flagged && fit.first_flagged == kNoCode) {
    fit.first_flagged = static_cast<std::int32_t>(level);
  }
  if (written.short_year >= 0) {
    if (fit.short_years.none()) fit.first_short_year = static_cast<std::int32_t>(level);
    fit.short_years[written.short_year] = true;
  }
  if (fit.format.unit == kClock) return;
  if (!written.reads(Way::kSecond)) fit.sure[0] += count;
  if (!written.reads(Way::kFirst)) fit.sure[1] += count;
  if (written.is_ambiguous() && fit.first_ambiguous == kNoCode) {
    fit.first_ambiguous = static_cast<std::int32_t>(level);
  }
}

/// `45:10` is hours and minutes, unless it would be longer than every `1:02:10` in its column, or
/// the column has `45:10.5`.
Way clock_way(const ColumnFit& fit, const Column& column) {
  std::array<double, 2> longest{-1, -1};  // With one colon, and with two.
  for (size_t level = 0; level < fit.values.size(); ++level) {
    const auto [hours, minutes] = fit.values[level];
    const auto colons = std::ranges::count(column.levels[level], ':');
    if (std::isnan(minutes) || colons == 0 || (colons == 1 && hours == minutes)) continue;
    if (std::isnan(hours)) return Way::kSecond;
    longest[colons > 1 ? 1 : 0] = std::max(longest[colons > 1 ? 1 : 0], hours);
  }
  return longest[1] > 0 && longest[0] > std::max(24.0, longest[1]) ? Way::kSecond : Way::kFirst;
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
                           Format known, std::optional<Way> only, const Marks& marks,
                           bool thorough) {
  ColumnFit fit{.type = type, .format = std::move(known)};
  Format& format = fit.format;
  fit.plain = extent_of(column.numbers);
  const size_t plain = fit.plain.count;
  // Objects and sheets hold dates as numbers, or as strings.
  (type == column.type ? fit.cells : fit.stray_cells) = plain;
  const size_t rows = std::max(column.codes.size(), column.numbers.size());
  const bool was_flagged = format.flagged;
  if (type == ColumnType::kNumber && format.unit != kClock)
    find_unit(column, counts, plain, format);
  // After `1.2 k`, a plain 500 may or may not be thousands.
  const bool is_multiple = is_among(format.unit, "|k|K|m|M|bn|");
  for (size_t level = 0; level < counts.size(); ++level) {
    const size_t too_many =
        fit.cells == 0 && fit.stray_words > kMostStrayWords ? rows / 10 : rows / 2;
    if (!thorough && fit.stray_cells > too_many) co_return ColumnFit{.stray_cells = rows};
    if (level % 8192 == 8191) co_await Progress{share_of(level, counts.size())};
    fit.values.push_back({kMissing, kMissing});
    const size_t count = counts[level];
    if (count == 0) continue;
    const std::string_view text = column.levels[level];
    Written written = parse_cell(text, type, format);
    if (type == ColumnType::kDate && thorough && !written.is_value()) written = parse_stamp(text);
    if (only && written.unit != kClock) written.values[*only == Way::kFirst ? 1 : 0] = kMissing;
    if (format.unit.empty() && is_symbol(written.unit)) format.unit = written.unit;
    if (written.is_value() && (written.unit.empty() ? !is_multiple : written.unit == format.unit)) {
      add_value(fit, written, level, count);
    } else if (marks.among_numbers(text)) {
      format.blanked.push_back(text);
    } else {
      if (fit.first_stray == kNoCode) fit.first_stray = static_cast<std::int32_t>(level);
      fit.stray_cells += count;
      ++fit.stray_words;
      fit.commonest_stray = std::max(fit.commonest_stray, count);
    }
  }
  format.strays = fit.stray_cells > 0;
  format.flagged = was_flagged || fit.first_flagged != kNoCode;
  if (format.unit == kClock && format.way == Way::kUnknown) format.way = clock_way(fit, column);
  co_return fit;
}

bool is_convincing(const ColumnFit& fit, const Column& column) {
  constexpr size_t kScale = 12;  // The most steps that a scale such as 1, 2, 3, more has.
  const size_t filled = fit.cells + fit.stray_cells;
  if (fit.cells == 0 || 2 * fit.stray_cells > fit.cells) return false;
  const bool rare = 10 * fit.stray_cells <= filled;
  if (!rare && fit.stray_words > kMostStrayWords) return false;
  const std::string& unit = fit.format.unit;
  const bool worded = !unit.empty() && !is_symbol(unit) && unit != kClock;
  if (fit.type == ColumnType::kDate ||
      (fit.stray_cells == 0 && fit.first_label == kNoCode && !worded && !fit.format.flagged)) {
    return true;
  }

  std::vector<double> numbers = column.numbers;
  numbers.resize(column.codes.size(), kMissing);
  decode(column.codes, fit.read(Way::kFirst), numbers);
  const bool whole = all_whole(numbers);
  if (fit.first_label != kNoCode && whole) return false;
  const size_t distinct = count_distinct(numbers, kScale + 1);
  const Extent extent = extent_of(numbers);
  // In a grade such as `2 b` or `3*`, the flag is part of the label.
  if (fit.format.flagged && whole && extent.low >= 0 && extent.high <= kScale) return false;
  const bool is_scale = distinct <= kScale && (fit.cells >= 3 * distinct ||
                                               (whole && extent.high - extent.low <= kScale));
  if (worded && distinct <= kScale &&
      (is_scale || column.levels[0].find(' ') == std::string_view::npos)) {
    return false;
  }
  return !is_scale || (rare && fit.commonest_stray <= std::max<size_t>(1, filled / 50));
}

}  // namespace granulearn
