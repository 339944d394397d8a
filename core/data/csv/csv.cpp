#include "data/csv/csv.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/csv/csv_scanner.hpp"
#include "data/csv/delimiter.hpp"
#include "data/limits.hpp"

namespace granulearn {
namespace {

void note_delimiter(char delimiter, Notes& notes) {
  if (delimiter == ',' || delimiter == '\n') return;
  const std::string sign = in_quotes({&delimiter, 1});
  add_note(notes, "delimiter",
           {"The cells are separated by ",
            delimiter == '\t' ? "tabs" : (delimiter == ' ' ? "spaces" : sign.c_str()), "."},
           {.option = "delimiter"});
}

}  // namespace

void require_csv(std::string_view head, bool maybe_wide) {
  const auto refuse_if = [](bool holds, const char* what) {
    if (holds) fail(Code::kInvalidFile, {"This is ", what, ", not CSV. Convert it to CSV first."});
  };
  if (head.starts_with("PK\3\4")) {
    fail(Code::kInvalidFile, {"This is an Excel workbook (.xlsx) or another zip archive, not CSV."},
         {.advice = R"(Open a workbook with readWorkbook, from "granulearn/workbook".)"});
  }
  refuse_if(head.starts_with("\xD0\xCF\x11\xE0"),
            "an Excel workbook (.xls) or another Office file");
  refuse_if(head.starts_with("\x1F\x8B"), "a gzip archive");
  refuse_if(head.starts_with("%PDF-"), "a PDF file");
  if (maybe_wide || head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) return;
  head = head.substr(0, 1024);
  const auto controls = static_cast<size_t>(std::ranges::count_if(
      head, [](unsigned char c) { return c < '\t' || (c > '\r' && c < '\x1A'); }));
  refuse_if(
      controls > 2 && controls > head.size() / 32 && head.find('\0') != std::string_view::npos,
      "a binary file (or UTF-16 text, which needs the option \"encoding\")");
  std::string start = folded(head.substr(0, 64));
  std::erase(start, ' ');
  refuse_if(start.starts_with("[{") || start.starts_with("{\"") || start.starts_with("[["), "JSON");
  refuse_if(
      start.starts_with("<!doctype") || start.starts_with("<html") || start.starts_with("<?xml"),
      "HTML or XML");
}

Task<> read_csv(std::string_view text, Reading& reading) {
  constexpr size_t kBytesPerStep = size_t{1} << 23U;
  const ReadOptions& options = reading.options;
  require_file_size(static_cast<double>(text.size()));
  require_csv(text, false);
  // Pasted from a chat or a README. The opening fence is skipped like any title.
  if (text.starts_with("```") && trimmed(text).ends_with("\n```")) {
    text = text.substr(0, text.rfind("```"));
  }
  const Cut cut = cut_csv(text, options, reading.marks());
  if (!options.delimiter) note_delimiter(cut.delimiter, reading.notes);
  if (cut.comments > 0) {
    add_note(reading.notes, "comment_lines",
             {"The first ", cut.comments, " lines were skipped as comment."}, {.line = 1});
  }
  Dialect dialect{.delimiter = cut.delimiter};
  if (cut.delimiter != ',') {
    dialect.scanned =
        options.decimal.value_or(cut.sample.comma_lead > 0 ? Way::kSecond : Way::kFirst);
  }
  CsvScanner scanner(text, cut.delimiter, dialect.scanned);
  if (!cut.sample.records.empty() && cut.sample.records[0].cells.size() > 1) {
    // A quote left open in the first line would otherwise become part of a name.
    scanner.seek(cut.sample.records[0].start);
    static_cast<void>(scanner.record());
    scanner.require_closed_quotes();
  }
  size_t lines = 1;
  for (size_t start = 0; start < text.size(); start += kBytesPerStep) {
    lines += count_line_ends(text.substr(start, kBytesPerStep));
    co_await Progress{0};
  }
  co_await read_table(scanner, cut.sample, lines, dialect, reading);
}

Task<> read_csv(std::string_view text, const ReadOptions& options, const Schema& like, Table& table,
                Notes& notes) {
  Reading reading{.options = options, .like = like, .table = table, .notes = notes};
  co_await read_csv(text, reading);
}

}  // namespace granulearn
