#include "data/csv/csv_scanner.hpp"

#include <cstring>
#include <span>

#include "base/error.hpp"
#include "data/csv/plain_number.hpp"
#include "data/limits.hpp"

namespace granulearn {
namespace {

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

}  // namespace

[[gnu::cold]] CsvScanner::CsvScanner(std::string_view text, char delimiter, Way way)
    : begin_(text.data()),
      at_(begin_),
      end_(begin_ + text.size()),
      guard_(end_),
      delimiter_(delimiter),
      mark_(way == Way::kSecond ? ',' : '.') {
  while (guard_ != begin_) {
    if (is_line_end(*--guard_)) break;
  }
}

bool CsvScanner::is_padding(char c) const { return c == ' ' || (c == '\t' && delimiter_ != '\t'); }

bool CsvScanner::ends_cell(char c) const {
  return c == delimiter_ || (static_cast<unsigned char>(c) < ' ' &&
                             (is_line_end(c) || (c == '\t' && delimiter_ == ' ')));
}

void CsvScanner::skip_padding() {
  while (at_ != end_ && is_padding(*at_)) ++at_;
}

bool CsvScanner::quoted_cell(std::string_view& text) {
  const char* open = at_;
  const char* close = open + 1;
  bool escapes = false;
  bool breaks = false;
  for (;; close += 2, escapes = true) {
    for (; close != end_ && *close != '"'; ++close) breaks |= is_line_end(*close);
    if (end_ - close < 2 || close[1] != '"') break;
  }
  text = {open + 1, close};
  if (close != end_) {
    at_ = close + 1;
    if (delimiter_ != ' ') skip_padding();
  }
  if (close == end_ || (at_ != end_ && !ends_cell(*at_))) {
    // Within one line, the quotes are part of the text: "Big" Jim.
    if (open_quote_line_ == 0 && (close == end_ || breaks)) open_quote_line_ = line_;
    at_ = open;
    return false;
  }
  if (breaks) line_ += count_line_ends(text);
  if (escapes) {
    unescaped_.clear();
    for (size_t i = 0; i < text.size(); i += text[i] == '"' ? 2 : 1) unescaped_ += text[i];
    text = unescaped_;
  }
  return true;
}

[[gnu::noinline]] std::string_view CsvScanner::cell() {
  skip_padding();
  std::string_view text;
  if (at_ != end_ && *at_ == '"' && quoted_cell(text)) return text;
  const char* start = at_;
  const char* stop = at_;
  while (stop != end_ && !ends_cell(*stop)) ++stop;
  at_ = stop;
  while (stop != start && static_cast<unsigned char>(stop[-1]) <= ' ') --stop;
  return {start, stop};
}

[[gnu::noinline]] bool CsvScanner::next_cell() {
  if (delimiter_ == ' ') skip_padding();
  if (at_ == end_) return false;
  if (!is_line_end(*at_)) {
    if (delimiter_ != ' ') ++at_;
    return true;
  }
  at_ += end_ - at_ > 1 && at_[0] == '\r' && at_[1] == '\n' ? 2 : 1;
  ++line_;
  return false;
}

void CsvScanner::seek(Place place) {
  at_ = begin_ + place.offset;
  line_ = place.line;
  open_quote_line_ = 0;
}

[[gnu::cold]] void CsvScanner::skip_to(size_t line) {
  while (line_ < line && !done()) {
    while (at_ != end_ && !is_line_end(*at_)) ++at_;
    next_cell();
  }
}

[[gnu::cold]] Strings CsvScanner::record() {
  Strings cells;
  do {
    const std::string_view text = cell();
    if (cells.size() <= kMaxColumns) cells.push_back(text);
  } while (next_cell());
  return cells;
}

[[gnu::cold]] std::string_view CsvScanner::written(Place from, Place to) const {
  const char* stop = begin_ + to.offset;
  while (stop != begin_ + from.offset && is_line_end(stop[-1])) --stop;
  return {begin_ + from.offset, stop};
}

[[gnu::cold, gnu::noinline]] void CsvScanner::require_closed_quotes() const {
  if (open_quote_line_ == 0) return;
  fail(Code::kInvalidFile,
       {"The quote that opens on line ", open_quote_line_,
        " is never closed. Close it; a quote within a quoted cell is written twice."},
       {.line = open_quote_line_});
}

void CsvScanner::scan(Body& body, size_t count) {
  const char mark = mark_;
  // Runs of spaces, and a single column, take the longer way.
  const int delimiter = delimiter_ == ' ' || delimiter_ == '\n' ? 256 : delimiter_;
  const std::span<CellSink> sinks = body.sinks;
  for (; count > 0 && !done() && line_ <= body.last_line; --count) {
    const size_t line = line_;
    size_t cells = 0;
    bool filled = false;
    bool fits = true;
    for (bool more = true; more; ++cells) {
      if (cells >= sinks.size()) {
        fits = cell().empty() && fits;
        more = next_cell();
        continue;
      }
      CellSink& sink = sinks[cells];
      double value = 0;
      unsigned traits = 0;
      if (!sink.as_text && at_ < guard_) {
        const char* stop = plain::read_number(at_, mark, value, traits);
        if (stop != nullptr && (*stop == delimiter || ends_cell(*stop))) {
          body.put(sink, value);
          sink.traits |= traits;
          filled = true;
          at_ = stop;
          if (*stop == delimiter) {
            ++at_;
          } else {
            more = next_cell();
          }
          continue;
        }
      }
      const std::string_view text = cell();
      traits = 0;
      if (!text.empty()) {
        filled = true;
        const char* first = &text.front();
        if (!sink.as_text && at_ <= guard_ &&
            plain::read_number(first, mark, value, traits) == first + text.size()) {
          body.put(sink, value);
          sink.traits |= traits;
        } else {
          body.put(sink, text);
        }
      }
      more = next_cell();
    }
    if (open_quote_line_ != 0) require_closed_quotes();
    body.end_record(line, filled || !fits, fits && cells >= body.needed ? 0 : cells);
  }
}

[[gnu::noinline]] size_t count_line_ends(std::string_view text) {
  using Lanes = signed char __attribute__((vector_size(16)));
  constexpr size_t kWidth = sizeof(Lanes);
  size_t count = 0;
  size_t i = 0;
  while (i + kWidth < text.size()) {
    Lanes sums{};
    for (int step = 0; step < 127 && i + kWidth < text.size(); ++step, i += kWidth) {
      Lanes here;
      Lanes next;
      std::memcpy(&here, text.data() + i, kWidth);
      std::memcpy(&next, text.data() + i + 1, kWidth);
      sums -= (here == '\n') | ((here == '\r') & (next != '\n'));
    }
    for (size_t lane = 0; lane < kWidth; ++lane) count += sums[lane];
  }
  for (; i < text.size(); ++i) {
    if (is_line_end(text[i]) && !text.substr(i).starts_with("\r\n")) ++count;
  }
  return count;
}

}  // namespace granulearn
