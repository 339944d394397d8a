#include "data/cells/column_sense.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "data/cell_loops.hpp"

namespace granulearn {
namespace {

/// Whether a number is written with nines alone, from `least` on: 99, 999, 99.9.
bool is_nines(double size, double least) {
  return size >= least && number_text(size).find_first_not_of("9.") == std::string::npos;
}

/// The digits on either side of `mark`, if `text` is nothing else.
bool split_at(std::string_view text, std::string_view mark, std::string_view& before,
              std::string_view& after) {
  text = trimmed(text);
  before = take_digits(text);
  if (!skip(text, mark)) return false;
  after = take_digits(text);
  return text.empty() && !before.empty() && !after.empty();
}

}  // namespace

std::int32_t last_year_for(const std::bitset<100>& years) {
  constexpr int kShortestBreak = 6;
  const auto has = [&](int year) { return years[static_cast<size_t>(year) % 100]; };
  // The run of absent years that the usual cut falls in, and the longest run.
  int usual = 0;
  int longest = 0;
  int end = 0;  // The last year before that one.
  for (int year = kLastYear - 99; year <= kLastYear; ++year) {
    if (!has(year)) continue;
    for (usual = 0; !has(year + usual + 1);) ++usual;
    if (usual < longest) continue;
    longest = usual;
    end = year;
  }
  if ((usual >= kShortestBreak && 3 * usual >= longest) || usual == longest) return kLastYear;
  // The years run on across the usual cut. They are in the past unless most come before it.
  const int span = 99 - longest;
  if (end + 100 - (span / 2) <= kLastYear) end += 100;
  return end + (longest / 2);
}

double missing_code_of(std::span<const double> numbers, const Extent& all) {
  if (all.count == 0) return kMissing;
  // Round hundreds are codes only below zero, and only where they recur.
  const bool is_low =
      is_nines(-all.low, 9) || (all.low < 0 && std::floor(all.low / 100) * 100 == all.low);
  if (!is_low && !is_nines(all.high, 999)) return kMissing;
  const double code = is_low ? all.low : all.high;
  std::vector<double> rest(numbers.begin(), numbers.end());
  const size_t count = blank_out(rest, code);
  const Extent others = extent_of(rest);
  if (count_distinct(rest, 3) < 3) return kMissing;
  if (!is_low) {
    const bool far = 5 * std::max(others.high, -others.low) < code;
    return far && count >= 2 && count <= others.count ? code : kMissing;
  }
  // It must lie far below the rest, which hardly go below zero.
  if (is_nines(-code, 99))
    return others.low > code / 4 && (count >= 2 || code <= -999) ? code : kMissing;
  const bool all_round =
      std::ranges::none_of(rest, [](double x) { return std::floor(x / 10) * 10 < x; });
  return others.low > code / 10 && count >= 3 && !all_round ? code : kMissing;
}

bool holds_lists(const Column& column, std::span<const size_t> counts) {
  constexpr size_t kMostItems = 20;
  Dictionary items;
  for (size_t level = 0; level < counts.size(); ++level) {
    const std::string_view text = column.levels[level];
    if (counts[level] == 0 || text.find(',') == std::string_view::npos) continue;
    std::string_view first;
    std::string_view second;
    if (!split_at(text, ",", first, second)) {
      if (parse_number(text).is_value()) return false;
      continue;
    }
    if (first.size() > 2 || second.size() > 2 || second[0] == '0') return false;
    items.add(first);
    items.add(second);
  }
  return items.size() > 0 && items.size() <= kMostItems;
}

std::int32_t version_in(const Column& column, std::span<const size_t> counts) {
  std::int32_t tenth = kNoCode;
  bool has_short = false;
  for (size_t level = 0; level < counts.size() && counts.size() <= kMostVersions; ++level) {
    std::string_view major;
    std::string_view minor;
    if (counts[level] == 0 || !split_at(column.levels[level], ".", major, minor)) continue;
    // Minor numbers count up from 0, so they are small and have no leading zero.
    if (minor.size() > 2 || (minor.size() == 2 && (minor[0] == '0' || minor[0] > '2')))
      return kNoCode;
    has_short = has_short || minor.size() == 1;
    if (minor.size() == 2 && minor[1] == '0') tenth = static_cast<std::int32_t>(level);
  }
  return has_short ? tenth : kNoCode;
}

}  // namespace granulearn
