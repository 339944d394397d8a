#include "data/csv/csv_layout.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/csv/csv_sample.hpp"
#include "data/csv/csv_scanner.hpp"
#include "data/limits.hpp"
#include "data/names.hpp"

namespace granulearn {
namespace {

enum class Role : std::uint8_t { kData, kHeader, kUnclear };

bool can_delimit(char c) {
  return c == '\t' ||
         (c >= ' ' && c < 127 && !is_digit(c) && !is_letter(c) && c != '"' && c != '.' &&
          c != '-') ||
         c == '\x01' || c == '\x1F';
}

/// The delimiter that the options or Excel's `sep=;` line state, or 0. Moves `start` past that
/// line.
char stated_delimiter(std::string_view text, const ReadOptions& options, size_t& start) {
  char delimiter = 0;
  std::string_view rest = text.substr(start);
  const bool quoted = skip(rest, "\"");
  if ((skip(rest, "sep=") || skip(rest, "SEP=")) && !rest.empty() && can_delimit(rest[0])) {
    const size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    if (rest.substr(0, end).find_first_not_of(rest[0], quoted ? 2 : 1) == std::string_view::npos) {
      delimiter = rest[0];
      start = text.size() - rest.size() + end;
    }
  }
  if (!options.delimiter) return delimiter;
  if (options.delimiter->size() != 1 || !can_delimit(options.delimiter->front())) {
    fail(Code::kInvalidOption,
         {"Option \"delimiter\" must be one ASCII sign, a tab or a space, not ",
          in_quotes(*options.delimiter), "."});
  }
  return options.delimiter->front();
}

bool recurs(const Sample& sample, size_t i, size_t j) {
  for (size_t later = i + 1; later < sample.records.size(); ++later) {
    const Strings& cells = sample.records[later].cells;
    if (j < cells.size() && cells[j] == sample.records[i].cells[j]) return true;
  }
  return false;
}

/// The cells of a record that stand above columns of numbers or dates.
struct Heads {
  size_t words = 0;
  size_t values = 0;
  size_t marks = 0;
  bool rising = true;   ///< The values are numbers that rise from left to right.
  bool years = true;    ///< They are years, above numbers that are not.
  bool counted = true;  ///< All the cells are 0, 1, 2, ..., as pandas names columns.
  size_t whole_above_fractions = 0;

  Heads(const Sample& sample, size_t i) {
    const Record& record = sample.records[i];
    const auto is_year = [](double value) { return value >= 1800 && value <= 2200; };
    const Strings& below = sample.records.back().cells;
    double previous = -HUGE_VAL;
    for (size_t j = 0; j < record.used; ++j) {
      const Look look = record.looks[j];
      const double value =
          look > Look::kDate ? parse_number(record.cells[j]).value(Way::kFirst) : kMissing;
      counted = counted && look == Look::kWhole && value == static_cast<double>(j);
      if (!sample.holds_values(j, i + 1)) continue;
      if (look == Look::kWord && !recurs(sample, i, j)) ++words;
      if (look == Look::kMark) ++marks;
      if (look <= Look::kWord) continue;
      ++values;
      rising = rising && value > previous;
      previous = value;
      years = years && look == Look::kWhole && is_year(value) && j < below.size() &&
              !is_year(parse_number(below[j]).value(Way::kFirst));
      const size_t fractions = sample.count(j, i + 1, Look::kFraction);
      if (look == Look::kWhole && fractions >= 3 &&
          fractions == sample.count(j, i + 1, Look::kWhole)) {
        ++whole_above_fractions;
      }
    }
  }

  /// Columns are often named by years, wavelengths or positions.
  [[nodiscard]] bool are_numbered() const {
    return rising && values >= 2 &&
           (years || (values >= 3 && (words > 0 || whole_above_fractions == values)) ||
            (counted && whole_above_fractions > 0));
  }
};

Role role_of(const Sample& sample, size_t i) {
  const Heads heads(sample, i);
  if ((heads.words > 0 && heads.values <= 2 * heads.words) || heads.are_numbered()) {
    return Role::kHeader;
  }
  const bool alone = i + 1 == sample.records.size();
  const auto is_value = [](Look look) { return look > Look::kWord; };
  return heads.values + heads.marks > 0 ||
                 (alone && std::ranges::any_of(sample.records[i].looks, is_value))
             ? Role::kData
             : Role::kUnclear;
}

/// The first record of the table: titles and export details above it are narrower, or padded with
/// empty cells.
size_t table_start(const Sample& sample) {
  const std::vector<Record>& records = sample.records;
  if (sample.width == 1) return 0;
  size_t used = 0;
  for (const Record& record : records) {
    if (record.cells.size() == sample.width) used = std::max(used, record.used);
  }
  const auto is_full = [&](const Record& record) {
    return record.used <= sample.width && record.cells.size() >= used && 2 * record.filled > used;
  };
  const auto is_remark = [](const Record& record) {
    return record.cells.size() == 1 || record.cells[0].starts_with('#');
  };
  size_t first = 0;
  while (first + 1 < records.size() && is_remark(records[first]) && !is_full(records[first]))
    ++first;
  // Anything else is skipped only on the way to a header, so that no row of data is lost.
  size_t start = first;
  for (size_t i = first; i + 1 < records.size(); ++i) {
    const Record& record = records[i];
    if (!is_full(record)) {
      if (record.cells.size() == sample.width && record.look(0) > Look::kWord) break;
      continue;
    }
    const Role role = role_of(sample, i);
    const bool fuller = !is_full(records[start]) || record.filled > records[start].filled;
    const bool set_off = record.after_blank && i > 0 && !records[i + 1].after_blank;
    if (role == Role::kHeader ? fuller || set_off
                              : role == Role::kUnclear && !is_full(records[start]) &&
                                    (set_off || records[start].filled == 1)) {
      start = i;
    }
    if (role == Role::kData || (role == Role::kUnclear && i > start)) break;
  }
  return start;
}

/// A second row of words above the numbers, such as `kg, cm`, or of dashes.
bool is_units_row(const Sample& sample, size_t i) {
  if (i + 1 >= sample.records.size() || sample.records[i].used > sample.width) return false;
  const Record& record = sample.records[i];
  const auto is_rule = [](char c) { return c == '-' || c == ':'; };
  if (record.filled > 1 && std::ranges::all_of(record.cells.text, is_rule)) return true;
  for (size_t j = 0; j < record.used; ++j) {
    if (record.looks[j] == Look::kWord && recurs(sample, i, j)) return false;
  }
  const Heads heads(sample, i);
  return heads.values == 0 && heads.words > 0 &&
         (heads.words > 1 || (record.filled == 1 && sample.width > 2));
}

/// R's write.table puts quoted row names before every row, and no cell above them.
bool has_row_names(const Sample& sample, std::string_view text, size_t start) {
  const std::vector<Record>& records = sample.records;
  for (size_t i = start + 1; i < records.size(); ++i) {
    if (records[i].cells.size() != records[start].cells.size() + 1 ||
        text[records[i].start] != '"' || recurs(sample, i, 0)) {
      return false;
    }
  }
  return start + 1 < records.size() && text[records[start].start] == '"' &&
         sample.count(records[start].cells.size(), start + 1, Look::kMark) > 0;
}

bool decide_header(const Sample& sample, size_t start, const Strings& known, Notes& notes) {
  const std::vector<std::int32_t> places = match_names(known, sample.records[start].cells);
  const auto matched = static_cast<size_t>(
      std::ranges::count_if(places, [](std::int32_t place) { return place != kNoCode; }));
  if (2 * matched > std::min(known.size(), sample.width)) return true;
  Role role = role_of(sample, start);
  const bool model_had_none =
      known.size() > 1 && known[0] == default_name(0) && known[1] == default_name(1);
  if (model_had_none && (role == Role::kUnclear || sample.records.size() < 4)) role = Role::kData;
  if (role == Role::kData) {
    add_note(notes, "no_header",
             {"The first row looks like data, so the columns are named column1, column2 and so on. "
              "If it holds their names, set \"header\" to true."});
  } else if (role == Role::kUnclear) {
    add_note(notes, "header_assumed",
             {"With only text to go by, the first row was taken as the header. If it is data, set "
              "\"header\" to false."});
  }
  return role != Role::kData;
}

void note_delimiter(char delimiter, Notes& notes) {
  if (delimiter == ',' || delimiter == '\n') return;
  const std::string sign = in_quotes({&delimiter, 1});
  add_note(notes, "delimiter",
           {"The cells are separated by ",
            delimiter == '\t' ? "tabs" : (delimiter == ' ' ? "spaces" : sign.c_str()), "."});
}

}  // namespace

size_t line_at(std::string_view text, size_t offset) {
  return count_line_ends(text.substr(0, offset)) + 1;
}

CsvLayout find_layout(std::string_view text, const ReadOptions& options, const Marks& marks,
                      const Strings& known, Notes& notes) {
  size_t offset = text.starts_with("\uFEFF") ? 3 : 0;
  const char stated = stated_delimiter(text, options, offset);
  const Sample sample =
      stated != 0 ? Sample(text, offset, stated, marks) : best_sample(text, offset, marks);
  CsvLayout layout{.delimiter = sample.delimiter, .body = offset};
  if (sample.records.empty()) return layout;
  if (!options.delimiter) note_delimiter(sample.delimiter, notes);
  if (sample.delimiter != ',') {
    layout.way = options.decimal.value_or(sample.comma_lead > 0 ? Way::kSecond : Way::kFirst);
  }

  const bool row_names = has_row_names(sample, text, 0);
  const size_t start = row_names ? 0 : table_start(sample);
  const Record& first = sample.records[start];
  require_shape(1, static_cast<double>(first.cells.size()));
  if (start > 0) {
    add_note(notes, "skipped_lines",
             {"The table starts on line ", line_at(text, first.start),
              ". The lines above it were skipped, from ", in_quotes(sample.records[0].cells[0]),
              " on."});
  }
  layout.has_header =
      options.header ? *options.header : row_names || decide_header(sample, start, known, notes);

  size_t body = start;
  layout.body = first.start;
  if (layout.has_header) {
    if (row_names) layout.header.push_back("");
    if (is_units_row(sample, ++body)) {
      add_note(notes, "units_row",
               {"Line ", line_at(text, sample.records[body].start),
                " was skipped: it looks like a row of units, not of data."});
      ++body;
    }
    layout.body = sample.records[body - 1].end;
  }
  layout.needed = layout.header.size() + first.used;
  for (size_t j = 0; j < first.cells.size(); ++j) {
    layout.header.push_back(layout.has_header ? first.cells[j] : "");
    if (j >= layout.needed && sample.count(j, body, Look::kMark) > 0) layout.needed = j + 1;
  }
  for (size_t j = 0; j < layout.header.size(); ++j) {
    // Numbers that are few, and words among them, usually end up as a category.
    layout.wordy.push_back(5 * sample.count(j, body, Look::kWhole) <
                           4 * sample.count(j, body, Look::kWord));
  }
  return layout;
}

}  // namespace granulearn
