#include "data/layout/trim.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "data/layout/footer.hpp"
#include "data/layout/totals.hpp"

namespace granulearn {
namespace {

/// Rows that one note is about.
struct Lines {
  size_t first = 0;
  size_t count = 0;

  void add(ScannedRow row) {
    if (count++ == 0) first = row.line;
  }

  /// "Line 7 and 2 more were skipped ..."
  void note(Notes& notes, std::string_view code, const char* what, Subject subject = {}) const {
    if (count == 0) return;
    subject.line = first;
    add_note(
        notes, code,
        {"Line ", first, count == 1 ? " was " : concat({" and ", count - 1, " more were "}), what},
        subject);
  }
};

constexpr Subject kEndAdvice{.option = "lastLine",
                             .advice = R"(If the data ends elsewhere, set "lastLine".)"};

/// Files that were joined end to end have the header again where each part starts.
bool repeats_header(const Scanned& cells, size_t row, const Strings& names) {
  for (size_t j = names.size(); j-- > 0;) {
    const std::string_view text = cells.text(row, j);
    const bool same = text.empty() && !cells.is_empty(row, j)
                          ? j > 0 && cells.number(row, j) == parse_number(names[j]).values[0]
                          : text == names[j];
    if (!same) return false;
  }
  return true;
}

/// Whether any row could repeat the header. In a single column, such a row could be data.
bool may_repeat_header(const Table& table, const Strings& names) {
  for (size_t j = 0; j < names.size() && names.size() > 1; ++j) {
    if (names[j].empty() || parse_number(names[j]).is_value()) continue;
    const Strings& levels = table.columns[j].levels;
    const std::string_view text(reinterpret_cast<const char*>(levels.text.data()),
                                levels.text.size());
    if (text.find(names[j]) == std::string_view::npos) return false;
  }
  return names.size() > 1;
}

}  // namespace

Misfit treatment_of(ScannedRow row, const Head& head, const ReadOptions& options) {
  const size_t cells = row.misfit;
  const bool is_short = cells < head.needed;
  const Misfit treatment = is_short ? options.short_rows : options.long_rows;
  if (treatment != Misfit::kError) return treatment;
  fail(Code::kInvalidFile,
       {"Line ", row.line, " has ", cells, cells == 1 ? " cell" : " cells", ", but the ",
        head.line > 0 ? "header" : "first row", " has ", head.needed,
        ". Mend or remove that line, or put quotes around cells that hold the separator."},
       {.option = is_short ? "shortRows" : "longRows",
        .line = row.line,
        .advice =
            concat({"Or set ", is_short ? R"("shortRows" to "fill")" : R"("longRows" to "cut")",
                    R"( or "skip", or set "delimiter", "headerLine" or "lastLine".)"})});
}

std::vector<size_t> data_columns(const Table& table, const Head& head,
                                 std::span<const ScannedRow> rows, Notes& notes) {
  constexpr size_t kTopRows = 20;
  std::vector<size_t> kept;
  size_t filled_columns = 0;
  bool apart = false;  // An empty column lies between this one and the table.
  bool noted = false;
  for (size_t j = 0; j < table.columns.size(); ++j) {
    const Column& column = table.columns[j];
    const bool named = !head.names[j].empty();
    size_t filled = 0;
    size_t last = 0;
    const size_t few =
        table.rows < 3 || (head.line == 0 && !apart) ? 0 : std::max<size_t>(1, table.rows / 5);
    for (size_t row = 0; row < table.rows && filled <= few && (apart || !named); ++row) {
      if (column.is_missing(row)) continue;
      ++filled;
      last = row;
    }
    const bool empty = filled == 0 && !named;
    const bool remark =
        filled <= few &&
        (named ? apart && last < kTopRows : apart || (head.line > 0 && column.numbers.empty()));
    apart = empty || remark ? !kept.empty() : false;
    if (remark && filled > 0 && !std::exchange(noted, true)) {
      add_note(notes, "side_remarks",
               {"Remarks beside the table were skipped, such as cell ", j + 1, " of line ",
                rows[last].line, "."},
               {.line = rows[last].line});
    }
    // Without a header, columns are known by their places, so only the last ones go.
    if ((empty || remark) && head.line > 0) continue;
    kept.push_back(j);
    if (!empty && !remark) filled_columns = kept.size();
  }
  kept.resize(std::max(filled_columns, std::min<size_t>(kept.size(), 1)));
  return kept;
}

Task<std::optional<std::vector<size_t>>> data_rows(const Table& table, const Head& head,
                                                   const Strings& names,
                                                   std::span<const ScannedRow> rows,
                                                   const ReadOptions& options, Way way,
                                                   Notes& notes) {
  const Scanned cells(table, way);
  const size_t end = options.last_line ? rows.size() : footer_start(cells, rows);
  const bool joined = head.line > 0 && may_repeat_header(table, names);
  const bool narrowed = names.size() < head.names.size();
  const bool commented = std::ranges::count(table.columns[0].levels.text, '#') > 0;
  if (end == rows.size() && !joined && !narrowed && !commented &&
      !may_have_totals(cells, 0, end - 1) &&
      std::ranges::none_of(rows, [](ScannedRow row) { return row.misfit > 0; })) {
    co_return std::nullopt;
  }
  Lines headers;
  Lines comments;
  std::array<Lines, 2> misfits;  // Those kept, and those skipped.
  std::vector<size_t> kept(end);
  size_t count = 0;
  for (size_t row = 0; row < end; ++row) {
    const bool misfit = rows[row].misfit > 0;
    if (joined && repeats_header(cells, row, names)) {
      headers.add(rows[row]);
    } else if (commented && is_comment(cells, row, misfit)) {
      comments.add(rows[row]);
    } else if (misfit || !narrowed || cells.first_filled(row) < cells.width()) {
      kept[count++] = row;
    }
  }
  kept.resize(count);

  // A row of totals may be cut short too, so they are found first.
  Lines totals;
  std::vector<size_t> sums = co_await find_totals(cells, kept);
  if (!sums.empty() && rows[sums.back()].line == options.last_line) sums.pop_back();
  if (!sums.empty() && rows[sums.back()].line == options.first_line) sums.pop_back();
  count = 0;
  for (const size_t row : kept) {
    if (totals.count < sums.size() && sums[totals.count] == row) {
      totals.add(rows[row]);
      continue;
    }
    if (rows[row].misfit > 0) {
      const bool skipped = treatment_of(rows[row], head, options) == Misfit::kSkip;
      misfits[skipped ? 1 : 0].add(rows[row]);
      if (skipped) continue;
    }
    kept[count++] = row;
  }
  kept.resize(count);

  headers.note(notes, "repeated_header", "skipped for repeating the header.");
  comments.note(notes, "comment_lines", "skipped as comment.");
  misfits[0].note(notes, "uneven_rows", "filled or cut to the width of the table.");
  misfits[1].note(notes, "uneven_rows", "skipped for having too few or too many cells.");
  totals.note(notes, "total_row", "skipped for summing up other rows.", kEndAdvice);
  if (end < rows.size()) {
    const size_t j = cells.first_filled(end);
    const Lines footer{.first = rows[end].line, .count = rows.size() - end};
    footer.note(notes, "footer",
                concat({"skipped below the table, from ",
                        in_quotes(j < cells.width() ? cells.text(end, j) : ""), " on."})
                    .c_str(),
                kEndAdvice);
  }
  co_return std::move(kept);
}

}  // namespace granulearn
