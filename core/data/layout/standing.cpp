#include "data/layout/standing.hpp"

#include <algorithm>

#include "base/spelling.hpp"

namespace granulearn {
namespace {

double number_in(const Record& record, size_t j) {
  return record.look(j) > Look::kDate ? parse_number(record.cells[j]).value(Way::kFirst) : kMissing;
}

/// Columns are often named by years, wavelengths or positions, which rise from left to right.
bool numbers_columns(const Sample& sample, size_t i, const Standing& standing) {
  if (standing.values < 2) return false;
  const Record& record = sample.records[i];
  const auto is_year = [](double value) { return value >= 1800 && value <= 2200; };
  bool years = true;    // They are years, above numbers that are not.
  bool counted = true;  // All the cells are 0, 1, 2, ..., as pandas names columns.
  size_t whole_above_fractions = 0;
  double previous = -HUGE_VAL;
  for (size_t j = 0; j < record.used; ++j) {
    const bool whole = record.looks[j] == Look::kWhole;
    const double value = number_in(record, j);
    counted = counted && whole && value == static_cast<double>(j);
    if (record.looks[j] <= Look::kWord || !sample.holds_values(j, i + 1)) continue;
    if (std::isnan(value) || value <= previous) return false;
    previous = value;
    const Record& below = sample.records[(i + sample.records.size() + 1) / 2];
    years = years && whole && is_year(value) && !is_year(number_in(below, j));
    const size_t fractions = sample.count(j, i + 1, Look::kFraction);
    if (whole && fractions >= 3 && fractions == sample.count(j, i + 1, Look::kWhole)) {
      ++whole_above_fractions;
    }
  }
  return years || (counted && whole_above_fractions > 0) ||
         (standing.values >= 3 && (standing.words > 0 || whole_above_fractions == standing.values));
}

/// Short, or with a sign in it: `kg`, `m/s`, `°C`, `yyyy-mm-dd`.
bool is_like_unit(std::string_view word) {
  return word.size() <= 3 ||
         std::ranges::any_of(word, [](char c) { return !is_letter(c) && c != ' ' && c != '.'; });
}

/// What the labels of a column are like, from record `from` on.
struct Labelling {
  size_t longest = 0;
  size_t glosses = 0;
  bool closed = false;  ///< They are a few that come again and again.

  Labelling(const Sample& sample, size_t j, size_t from) {
    Dictionary labels;
    size_t cells = 0;
    for (size_t i = from; i < sample.records.size(); ++i) {
      const Record& record = sample.records[i];
      // The next lines may describe the columns too.
      if (record.look(j) == Look::kEmpty || (i < from + 2 && record.cells[j].starts_with('{'))) {
        continue;
      }
      longest = std::max(longest, record.cells[j].size());
      glosses += is_gloss(record.cells[j]) ? 1 : 0;
      labels.add(record.cells[j]);
      ++cells;
    }
    closed = cells >= 10 && 4 * labels.size() <= cells;
  }
};

}  // namespace

Standing::Standing(const Sample& sample, size_t i) {
  const Record& record = sample.records[i];
  const size_t below = sample.records.size() - i - 1;
  size_t marks = 0;
  for (size_t j = 0; j < sample.width; ++j) {
    const Look look = record.look(j);
    // A remark beside the table makes no column.
    if (3 * sample.count(j, i + 1, Look::kMark) > below) {
      ++columns;
      gaps += look == Look::kEmpty ? 1 : 0;
      if (look != Look::kEmpty && (j == 0 || record.cells[j] != record.cells[j - 1])) ++named;
    }
    if (look == Look::kEmpty) continue;
    const bool above_values = sample.holds_values(j, i + 1);
    const bool recurs = look != Look::kMark && sample.recurs(i, j);
    if (look == Look::kMark) {
      marks += above_values ? 1 : 0;
    } else if (look == Look::kWord) {
      agreeing += recurs ? 1 : 0;
      words += above_values && !recurs ? 1 : 0;
    } else {
      const bool above_numbers =
          2 * sample.count(j, i + 1, Look::kWhole) > sample.count(j, i + 1, Look::kDate);
      const bool alike = above_values && above_numbers == (look != Look::kDate);
      ++(alike || recurs ? agreeing : clashing);
      values += above_values ? 1 : 0;
    }
  }
  clashing += words;
  if ((words > 0 && values <= 2 * words) || numbers_columns(sample, i, *this)) {
    role = Role::kHeader;
  } else if (values + marks > 0 || (below == 0 && record.values > 0)) {
    role = Role::kData;
  }
}

bool is_gloss(std::string_view cell) {
  return cell.size() > 2 &&
         (cell.ends_with('?') || cell[0] == '{' || cell[0] == '[' || cell[0] == '(');
}

bool describes_columns(const Sample& sample, size_t i, const Record& header) {
  const Record& record = sample.records[i];
  const auto is_rule = [](char c) { return c == '-' || c == ':' || c == '='; };
  if (record.filled > 1 && std::ranges::all_of(record.cells.text, is_rule)) return true;
  if (record.filled == 1 && sample.width <= 2) return false;

  // One unit, or one gloss, is enough unless the row also has a label where the data has labels.
  constexpr int kEnough = 4;
  int evidence = 0;
  int words = 0;
  bool labelled = false;
  Dictionary seen;
  for (size_t j = 0; j < record.used; ++j) {
    const std::string_view cell = record.cells[j];
    if (record.looks[j] == Look::kMark && cell[0] != '-') evidence -= 2;
    if (record.looks[j] != Look::kWord) continue;
    const Labelling below(sample, j, i + 1);
    if (is_gloss(cell) && below.glosses == 0) {
      evidence += kEnough + 3;
    } else if (sample.holds_values(j, i + 1)) {
      ++words;
      // The same word all along a row is an excuse, such as `n.d.`, as often as it is a unit.
      if (seen.find(cell) != kNoCode) continue;
      seen.add(cell);
      const bool sentence = std::ranges::count(cell, ' ') >= 3;
      evidence += is_like_unit(cell) || sentence ? kEnough : 1;
    } else if (cell.size() > (2 * below.longest) + 10 ||
               (j < header.cells.size() && folded(cell) == folded(header.cells[j]))) {
      evidence += kEnough;
    } else if (!below.closed) {
      labelled = true;
    } else {
      --evidence;
    }
  }
  if (labelled) return evidence - 3 >= kEnough;
  return evidence + (words >= 2 ? 2 : 0) + (words >= 3 ? 2 : 0) >= kEnough;
}

}  // namespace granulearn
