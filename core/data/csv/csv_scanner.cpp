#include "data/csv/csv_scanner.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "base/error.hpp"
#include "base/text.hpp"
#include "data/limits.hpp"

namespace granulearn {
namespace {

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

[[gnu::always_inline]] inline const char* add_digits(const char* at, std::uint64_t& digits) {
  for (unsigned digit = 0; (digit = static_cast<unsigned char>(*at) - unsigned{'0'}) < 10; ++at) {
    digits = (digits * 10) + digit;
  }
  return at;
}

/// The rest of a number with many digits or an exponent, which fast_float rounds. `at` is past the
/// fraction, and `digits` are all that came before, of which `decimals` followed the mark.
[[gnu::noinline]] const char* long_number(const char* start, const char* at, std::uint64_t digits,
                                          size_t decimals, double& value) {
  constexpr ptrdiff_t kDigitsThatFit = 19;
  const bool negative = *start == '-';
  const bool fits = at - start <= kDigitsThatFit + (negative ? 1 : 0) + (decimals > 0 ? 1 : 0);
  auto exponent = -static_cast<std::int64_t>(decimals);
  if (*at == 'e' || *at == 'E') {
    const std::int64_t sign = at[1] == '-' ? -1 : 1;
    const char* first = at + (at[1] == '-' || at[1] == '+' ? 2 : 1);
    std::uint64_t power = 0;
    at = add_digits(first, power);
    if (at == first || at - first > 3) return nullptr;
    exponent += sign * static_cast<std::int64_t>(power);
  }
  if (fits) {
    using Format = fast_float::binary_format<double>;
    fast_float::to_float(negative, fast_float::compute_float<Format>(exponent, digits), value);
  } else {
    const std::string_view text(start, at);
    if (text.find(',') != std::string_view::npos) return nullptr;
    value = parse_plain(text);
  }
  return std::isfinite(value) ? at : nullptr;
}

/// Reads digits with an optional minus, fraction and exponent, and returns their end. Null for all
/// that `parse_number` has more to say about, such as `007`. Some other character must follow.
[[gnu::always_inline]] inline const char* plain_number(const char* start, char mark, double& value,
                                                       unsigned& traits) {
  // A whole number of at most 15 digits and these powers are exact, so their quotient is rounded
  // correctly (Clinger, 1990).
  static constexpr auto kPowers = std::to_array(
      {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15});
  static constexpr auto kSigns = std::to_array({1.0, -1.0});
  const size_t minus = *start == '-' ? 1 : 0;
  const char* first = start + minus;
  std::uint64_t digits = 0;
  const char* at = add_digits(first, digits);
  const size_t whole = at - first;
  if (whole - 1 >= kPowers.size() - 1 || (*first == '0' && whole > 1)) return nullptr;
  size_t decimals = 0;
  if (*at == mark) {
    const char* fraction = at + 1;
    at = add_digits(fraction, digits);
    decimals = at - fraction;
    traits = decimals == 3 && whole <= 3 && *first != '0' ? kDoubtfulMark : kSureMark;
    traits |= decimals == 1 ? kOneDecimal : 0;
  }
  if (whole + decimals < kPowers.size() && (*at | 0x20) != 'e') {
    value =
        kSigns[minus] * static_cast<double>(static_cast<std::int64_t>(digits)) / kPowers[decimals];
  } else {
    if ((*at | 0x20) == 'e') traits = (traits != 0 ? kSureMark : 0) | kRespelt;
    at = long_number(start, at, digits, decimals, value);
    if (at == nullptr) return nullptr;
  }
  const bool fractional = std::floor(value) != value;
  traits |= (static_cast<unsigned>(at[-1] == '0') | static_cast<unsigned>(mark != '.')) *
            static_cast<unsigned>(fractional) * kRespelt;
  return at;
}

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
        const char* stop = plain_number(at_, mark, value, traits);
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
            plain_number(first, mark, value, traits) == first + text.size()) {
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
