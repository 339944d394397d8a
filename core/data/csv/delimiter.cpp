#include "data/csv/delimiter.hpp"

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/csv/csv_scanner.hpp"

namespace granulearn {
namespace {

bool can_delimit(char c) {
  return c == '\t' ||
         (c >= ' ' && c < 127 && !is_digit(c) && !is_letter(c) && c != '"' && c != '.' &&
          c != '-') ||
         c == '\x01' || c == '\x1F';
}

/// The delimiter that a `sep=;` line at the start of `text` states, or 0.
char announced_delimiter(std::string_view text) {
  const bool quoted = skip(text, "\"");
  if (!skip(text, "sep=") && !skip(text, "SEP=")) return 0;
  text = text.substr(0, text.find_first_of("\r\n"));
  const bool alone = !text.empty() && can_delimit(text[0]) &&
                     text.find_first_not_of(text[0], quoted ? 2 : 1) == std::string_view::npos;
  return alone ? text[0] : '\0';
}

/// Passes a long run of `# ...` lines, whose spaces and commas would outvote the table's. It stops
/// at the last of them, which may be the header.
void skip_comments(std::string_view text, CsvScanner& lines) {
  constexpr size_t kLongRun = 10;
  const Place start = lines.place();
  Place last = start;
  for (;; lines.skip_to(last.line + 1)) {
    std::string_view rest = text.substr(lines.place().offset);
    if (!skip(rest, "#") || rest.empty() || is_digit(rest[0]) || is_letter(rest[0])) break;
    last = lines.place();
  }
  lines.seek(last.line - start.line >= kLongRun && !lines.done() ? last : start);
}

/// Whether the records of the table's width follow one another, from words down to values.
bool has_block(const Sample& sample) {
  const Record* first = sample.records.data();
  while (first->cells.size() != sample.width) ++first;
  const Record* last = first + sample.agreeing - 1;
  return first->values == 0 && last->values > 0 && std::all_of(first, last + 1, [&](auto& record) {
           return record.cells.size() == sample.width;
         });
}

/// Whether the cuts are likelier to be signs within the cells of a single column.
bool is_one_column(const Sample& sample, char delimiter) {
  if (sample.width == 1) return true;
  if (sample.records.front().cells.size() > 1) {
    return delimiter == ' ' && sample.values == 0 && sample.singles > 0;
  }
  const bool ends_single = sample.records.back().cells.size() == 1;
  if (sample.singles + 1 == sample.records.size()) return true;
  if (sample.singles > sample.agreeing && ends_single && !has_block(sample)) return true;
  // A name above `New York` or `2,6`, rather than a title above a table.
  if (sample.records[1].after_blank) return false;
  if (delimiter == ' ') return sample.values < 0.5;
  return delimiter == ',' && sample.width == 2 && sample.count(0, 1, Look::kFraction) == 0 &&
         sample.count(1, 1, Look::kFraction) == 0 &&
         sample.count(1, 1, Look::kWhole) == sample.agreeing && sample.holds_values(0, 1);
}

/// Cuts `most` records at the `stated` delimiter or, if that is 0, at the one that suits them best.
Cut best_cut(std::string_view text, Place start, char stated, size_t most, size_t last_line,
             const Marks& marks) {
  const auto cut_at = [&](char delimiter, size_t records) {
    constexpr size_t kMostBytes = 20'000'000;
    CsvScanner scanner(text.substr(0, start.offset + kMostBytes), delimiter);
    scanner.seek(start);
    return Cut{.delimiter = delimiter,

               .sample = Sample(scanner, records, last_line, marks)};
  };
  if (stated != 0) return cut_at(stated, most);

  std::optional<Cut> best;
  double best_score = 0;
  const std::string_view head = text.substr(start.offset, 1U << 16U);
  for (const char delimiter : {'\t', ';', '|', ',', ' '}) {
    if (head.find(delimiter) == std::string_view::npos) continue;
    // Spaces also stand in names and in text, so they must leave cleaner cells than a rival does.
    const Sample* rival = delimiter == ' ' && best ? &best->sample : nullptr;
    if (rival != nullptr && rival->agreeing == rival->records.size() && rival->values > 0.75) break;
    if (best && best->sample.agreeing == best->sample.records.size()) {
      // Only another cut without a fault could win, and most show one at once.
      const Sample glance = cut_at(delimiter, 6).sample;
      if (glance.agreeing < glance.records.size()) continue;
    }
    Cut cut = cut_at(delimiter, most);
    const Sample& sample = cut.sample;
    if (sample.records.empty()) return cut;
    if (is_one_column(sample, delimiter)) continue;
    if (rival != nullptr && sample.values <= rival->values) {
      const bool far_steadier = sample.values > 0 && sample.agreeing > 2 * rival->agreeing;
      const bool decimal_commas = best && best->delimiter == ',' && sample.comma_lead > 0;
      if (!far_steadier && !decimal_commas) continue;
    }
    // Records that agree count first, against those that do not, then cuts that leave numbers.
    // Samples differ in length, so this is of at most a hundred.
    const auto records = static_cast<double>(sample.records.size());
    const double lead = (2 * static_cast<double>(sample.agreeing)) - records;
    const double score = (lead * std::min(1.0, 100 / records)) + sample.values;
    if (!best || score > best_score) {
      best = std::move(cut);
      best_score = score;
    }
  }
  return best ? std::move(*best) : cut_at('\n', most);
}

}  // namespace

Place text_start(std::string_view text) { return {.offset = text.starts_with("\uFEFF") ? 3U : 0U}; }

Cut cut_csv(std::string_view text, const ReadOptions& options, const Marks& marks) {
  CsvScanner lines(text, '\n');
  lines.seek(text_start(text));
  char stated = announced_delimiter(text.substr(lines.place().offset));
  if (stated != 0) lines.skip_to(2);
  if (const std::optional<std::string>& given = options.delimiter) {
    if (given->size() != 1 || !can_delimit(given->front())) {
      fail(Code::kInvalidOption,
           {"Option \"delimiter\" must be one ASCII sign, a tab or a space, not ",
            in_quotes(*given), "."},
           {.option = "delimiter"});
    }
    stated = given->front();
  }
  lines.skip_to(options.top_line());
  const size_t top = lines.place().line;
  if (options.top_line() == 1) skip_comments(text, lines);

  Cut cut = best_cut(text, lines.place(), stated, Sample::kShort, options.bottom_line(), marks);
  const Sample& sample = cut.sample;
  if (sample.records.size() == Sample::kShort && 4 * sample.agreeing < 3 * Sample::kShort) {
    cut = best_cut(text, lines.place(), stated, Sample::kLong, options.bottom_line(), marks);
  }
  cut.comments = lines.place().line - top;
  return cut;
}

}  // namespace granulearn
