#include "data/layout/head.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/task.hpp"
#include "data/layout/standing.hpp"
#include "data/limits.hpp"
#include "data/names.hpp"

namespace granulearn {
namespace {

bool is_comment(const Record& record) {
  const std::string_view cell = record.cells[record.first];
  return cell.size() > 1 && (cell[0] == '#' || cell.starts_with("//"));
}

/// Whether it holds most of the names of the model that the file is read for.
bool has_known_names(const Sample& sample, const Record& record, const Strings& known) {
  if (known.size() == 0) return false;
  const std::vector<std::int32_t> places = match_names(known, record.cells);
  const auto matched = places.size() - std::ranges::count(places, kNoCode);
  return 2 * matched > std::min(known.size(), sample.width);
}

/// A name and its value, as instruments list them above a table: `Probe,10X`, `Model,Bench 2`.
bool is_setting(const Record& record) {
  if (record.filled != 2 || record.looks[record.first] != Look::kWord) return false;
  const std::string_view value = record.cells[record.used - 1];
  const size_t digit = value.find_first_of("0123456789");
  return record.cells[record.first].ends_with(':') ||
         (digit != std::string_view::npos && (digit == 0 || value[digit - 1] == ' '));
}

/// Whether it cannot be the table's first row, whatever follows it.
bool is_title(const Sample& sample, size_t i) {
  const Record& record = sample.records[i];
  if (sample.width == 1) return is_comment(record) && record.cells[0][1] == ' ';
  if (record.cells.size() == 1) return true;
  if (!is_comment(record) && !record.is_lone_word()) return false;
  const Standing standing(sample, i);
  if (is_comment(record)) return record.cells.size() != sample.width || standing.gaps > 0;
  return standing.gaps >= 2 && standing.agreeing == 0;
}

/// The evidence that a record is the table's first row. The unit is a quarter of the columns named,
/// and each other sign weighs as much as it takes to break a tie between two full rows.
double evidence_for(const Sample& sample, size_t i, const Standing& standing) {
  const Record& record = sample.records[i];
  const double named = share_of(standing.named, standing.columns);
  // Words above values are a header's mark. Other rows cannot be told apart by their gaps.
  double evidence = standing.role == Role::kHeader ? 2 + (4 * named) : (named > 0.5 ? 3 : 1);
  const auto is_prose = [](const Record& line) {
    return line.written.find(", ") != std::string_view::npos && !line.written.ends_with('"');
  };
  const Record& next = sample.records[i + 1];
  const Record& row = sample.records[(i + sample.records.size() + 1) / 2];
  for (const bool against :
       {record.used > sample.width, record.cells.size() < row.used, is_comment(record),
        next.after_blank, is_prose(record) && !is_prose(row), record.values > 0}) {
    evidence -= against ? 1 : 0;
  }
  return evidence;
}

/// The record with the most evidence of being the header, or the first row where there is none.
/// Rows that are like the data are never passed over, unless they are a short block of their own.
size_t table_start(const Sample& sample, const ReadOptions& options, const Strings& known) {
  constexpr size_t kLongestBlock = 8;
  // Of two that are about as good, the upper holds the names and the lower their units.
  constexpr double kMargin = 0.5;
  const std::vector<Record>& records = sample.records;
  // Each record is weighed against all below it, so a wide sample gets fewer tries.
  const size_t tries = std::max(kLongestBlock, 4'000'000 / (records.size() * sample.width));
  const auto may_pass = [&](size_t i) {
    return i + 1 < std::min(records.size(), tries) &&
           records[i + 1].start.line < options.first_line.value_or(SIZE_MAX);
  };
  size_t first = 0;
  while (may_pass(first) && is_title(sample, first)) ++first;
  size_t best = first;
  double most = 0;
  size_t passed = 0;    // Rows like the data.
  size_t settings = 0;  // Records since the first setting.
  for (size_t i = first; i + 1 < records.size() && passed <= kLongestBlock; ++i) {
    const Record& record = records[i];
    const Standing standing(sample, i);
    const bool is_known = has_known_names(sample, record, known);
    double evidence = evidence_for(sample, i, standing) + (is_known ? 8 : 0);
    // In two columns, settings are as wide as the table, and the header is the last such row.
    if (standing.columns == 2 && !is_gloss(record.cells[record.used - 1])) {
      evidence += static_cast<double>(settings);
    }
    const bool names = is_known || standing.role == Role::kHeader;
    const bool opens_block = names && record.after_blank && records.size() > 3 * i;
    const bool eligible =
        passed == 0 ? names || standing.agreeing + standing.values == 0 : opens_block;
    if (passed > 0) evidence += 1;
    if (i == first ||
        (eligible && 2 * standing.named >= standing.columns && evidence > most + kMargin &&
         record.cells.text != records[best].cells.text)) {
      best = i;
      most = evidence;
      passed = 0;
    }
    if (!may_pass(i) || sample.width == 1) break;
    if (!names && standing.is_like_data() && !is_comment(record)) ++passed;
    const auto ahead = std::span(records).subspan(i + 1);
    if (passed > 0 && std::ranges::none_of(ahead.first(std::min(ahead.size(), kLongestBlock)),
                                           &Record::after_blank))
      break;
    if (passed == 0 && (settings > 0 || is_setting(record))) ++settings;
  }
  return best;
}

/// R's write.table puts quoted row names before every row, and no cell above them.
bool has_row_names(const Sample& sample) {
  const std::vector<Record>& records = sample.records;
  const size_t named = records[0].cells.size();
  for (size_t i = 0; i < records.size(); ++i) {
    if (!records[i].written.starts_with('"')) return false;
    if (i > 0 && (records[i].cells.size() != named + 1 || sample.recurs(i, 0))) return false;
  }
  return sample.count(named, 1, Look::kMark) > 0;
}

bool decide_header(const Sample& sample, size_t start, const Strings& known, Notes& notes) {
  if (has_known_names(sample, sample.records[start], known)) return true;
  Role role = Standing(sample, start).role;
  const bool model_had_none =
      known.size() > 1 && known[0] == default_name(0) && known[1] == default_name(1);
  if (model_had_none && (role == Role::kUnclear || sample.records.size() < 4)) role = Role::kData;
  Subject subject{.option = "header", .line = sample.records[start].start.line};
  if (role == Role::kData) {
    subject.advice = R"(If it holds their names, set "header" to true.)";
    add_note(
        notes, "no_header",
        {"The first row looks like data, so the columns are named column1, column2 and so on."},
        subject);
  } else if (role == Role::kUnclear) {
    subject.advice = R"(If it is data, set "header" to false.)";
    add_note(notes, "header_assumed",
             {"With only text to go by, the first row was taken as the header."}, subject);
  }
  return role != Role::kData;
}

/// The first record below the header that does not describe the columns.
size_t data_start(const Sample& sample, size_t header) {
  constexpr size_t kMostLines = 4;
  size_t start = header + 1;
  for (size_t i = start; i <= header + kMostLines && i + 1 < sample.records.size(); ++i) {
    const Record& record = sample.records[i];
    if (record.values > 0 || record.used > sample.width || Standing(sample, i).agreeing > 0) break;
    // Whatever stands between a survey's header and its row of JSON is its questions.
    const bool may_skip = i == start || record.cells[record.first].starts_with('{');
    if (may_skip && describes_columns(sample, i, sample.records[header])) start = i + 1;
  }
  return start;
}

/// A header in two rows leaves gaps, which the other row fills: `id,Size,` above `,width,height`.
std::string_view name_of(const Sample& sample, size_t header, size_t body, size_t j) {
  for (const size_t i : {header, header + 1, header - 1}) {
    if (i >= body || sample.records[i].look(j) == Look::kEmpty) continue;
    const Record& record = sample.records[i];
    const bool adjoins = !sample.records[std::max(i, header)].after_blank && record.values == 0 &&
                         record.looks[j] == Look::kWord && (i > header || record.filled > 1) &&
                         record.cells.size() == sample.width && !is_comment(record) &&
                         2 * sample.count(j, body, Look::kMark) > sample.records.size() - body;
    if (i == header || adjoins) return record.cells[j];
  }
  return {};
}

void require_order(const ReadOptions& options, size_t first_line) {
  const auto refuse_if = [](bool holds, std::string_view option, const char* why) {
    if (holds) fail(Code::kInvalidOption, {"Option \"", option, "\" ", why}, {.option = option});
  };
  if (!options.header_line) return;
  refuse_if(options.header == false, "headerLine", "names a header, but \"header\" is false.");
  refuse_if(*options.header_line != first_line, "headerLine", "names a line that is blank.");
  refuse_if(options.first_line.value_or(SIZE_MAX) <= first_line, "firstLine",
            "must name a line below the header.");
}

}  // namespace

Head find_head(const Sample& sample, const ReadOptions& options, const Strings& known,
               Notes& notes) {
  const std::vector<Record>& records = sample.records;
  require_shape(1, static_cast<double>(sample.width));
  require_order(options, records[0].start.line);
  Head head{.row_names = options.header != false && has_row_names(sample)};
  const bool stated = options.top_line() > 1 || options.header_line;
  size_t start = stated || head.row_names ? 0 : table_start(sample, options, known);
  const bool has_header =
      records[start].start.line < options.first_line.value_or(SIZE_MAX) &&
      (options.header ? *options.header
                      : stated || head.row_names || decide_header(sample, start, known, notes));
  size_t body = has_header ? start + 1 : start;
  if (options.first_line) {
    while (body < records.size() && records[body].start.line < *options.first_line) ++body;
    if (!has_header) start = std::min(body, records.size() - 1);
  } else if (has_header) {
    body = data_start(sample, start);
  }
  const Record& top = records[start];
  require_shape(1, static_cast<double>(top.cells.size()));
  head.line = has_header ? top.start.line : 0;
  head.body = body == 0 ? top.start : records[body - 1].end;

  if (start > 0 && !options.first_line) {
    add_note(
        notes, "skipped_lines",
        {"The table starts on line ", top.start.line, ". The lines above it were skipped, from ",
         in_quotes(records[0].cells[records[0].first]), " on."},
        {.option = "headerLine",
         .line = top.start.line,
         .advice = R"(If that is wrong, set "headerLine".)"});
  }
  if (body > start + 1 && !options.first_line) {
    const size_t from = records[start + 1].start.line;
    const size_t to = records[body - 1].start.line;
    add_note(notes, "units_row",
             {from == to ? concat({"Line ", from, " was"})
                         : concat({"Lines ", from, " to ", to, " were"}),
              " skipped as units or descriptions of the columns."},
             {.option = "firstLine",
              .line = from,
              .advice = R"(If the data starts there, set "firstLine".)"});
  }

  if (head.row_names) head.names.push_back("");
  head.needed = head.names.size() + top.used;
  for (size_t j = 0; j < top.cells.size(); ++j) {
    head.names.push_back(has_header ? name_of(sample, start, body, j) : "");
    if (j >= head.needed && sample.count(j, body, Look::kMark) > 0) head.needed = j + 1;
  }
  for (size_t j = 0; j < head.names.size(); ++j) {
    // Numbers that are few, and words among them, usually end up as a category.
    head.wordy.push_back(5 * sample.count(j, body, Look::kWhole) <
                         4 * sample.count(j, body, Look::kWord));
  }
  return head;
}

}  // namespace granulearn
