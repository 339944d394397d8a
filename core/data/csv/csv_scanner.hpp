// Cuts CSV text into cells (RFC 4180, with any line ends and with spaces around cells).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/strings.hpp"
#include "data/cells/written.hpp"

namespace granulearn {

/// What was seen of the numbers that the scanner parsed itself, as bits.
enum Trait : std::uint8_t {
  kSureMark = 1,      ///< A mark that can only be decimal: 1.5
  kDoubtfulMark = 2,  ///< A mark that could also part thousands: 1.500
  kRespelt = 4,       ///< See `Written`.
};

/// One column while it is being scanned. A cell that is a plain number goes into `numbers`, and
/// any other that is not empty into `codes`.
struct CellSink {
  bool as_text = false;  ///< Takes numbers as words too.
  std::uint8_t traits = 0;
  std::vector<double> numbers;
  std::vector<std::int32_t> codes;
  Dictionary words;
};

class CsvScanner {
 public:
  /// A `delimiter` of ' ' stands for runs of spaces and tabs. Plain numbers have the decimal mark
  /// of `way`.
  CsvScanner(std::string_view text, char delimiter, Way way = Way::kFirst);

  [[nodiscard]] bool done() const { return at_ == end_; }
  [[nodiscard]] size_t offset() const { return at_ - begin_; }
  void seek(size_t offset) { at_ = begin_ + offset; }
  /// Whether it has met a quote that is never closed. It is then done.
  [[nodiscard]] bool met_open_quote() const { return open_quote_ != nullptr; }
  [[nodiscard]] size_t open_quote_offset() const { return open_quote_ - begin_; }

  /// The cells of the next record, or the first `most` of them.
  [[nodiscard]] Strings record(size_t most);

  /// Scans records into rows `row` to `end` of the sinks, whose vectors are empty or have that
  /// size; an empty one that is needed is given room for `capacity` rows. Skips blank records.
  /// Stops before a record that has fewer than `needed` cells or too many, and then returns false.
  bool scan(std::span<CellSink> sinks, size_t needed, size_t& row, size_t end, size_t capacity);

 private:
  [[nodiscard]] bool is_padding(char c) const;
  [[nodiscard]] bool ends_cell(char c) const;
  void skip_padding();
  /// Valid until the next call.
  std::string_view cell();
  bool quoted_cell(std::string_view& text);
  /// Steps over the delimiter or the line end after a cell; true if the record goes on.
  bool next_cell();

  const char* begin_;
  const char* at_;
  const char* end_;
  /// The last line end. Before it, a loop over digits needs no check of its bounds.
  const char* guard_;
  const char* open_quote_ = nullptr;
  char delimiter_;
  char mark_;
  std::string unescaped_;
};

/// The line ends in `text`, of any kind.
[[nodiscard]] size_t count_line_ends(std::string_view text);

}  // namespace granulearn
