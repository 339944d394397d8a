// A file as records of cells. CSV text and a workbook's sheet are both read through this.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/strings.hpp"
#include "data/cells/written.hpp"

namespace granulearn {

/// Where a record starts.
struct Place {
  size_t offset = 0;  ///< In the scanner's own terms.
  size_t line = 1;    ///< In a sheet, the row's number.
};

/// What was seen of the numbers that a scanner took as numbers, as bits.
enum Trait : std::uint8_t {
  kSureMark = 1,      ///< A mark that can only be decimal: 1.5
  kDoubtfulMark = 2,  ///< A mark that could also part thousands: 1.500
  kRespelt = 4,       ///< See `Written`.
  kOneDecimal = 8,
  // How a sheet shows them.
  kDates = 16,
  kHours = 32,
  kPercentages = 64,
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

/// How a record that is not blank stood in the file.
struct ScannedRow {
  std::uint32_t line = 0;
  std::uint32_t misfit : 31 = 0;  ///< How many cells it has, if they are too few or too many.
  std::uint32_t after_blank : 1 = 0;
};

/// The records below a header, column by column.
struct Body {
  size_t needed = 0;  ///< The cells that a row must have. Those past the last sink must be empty.
  size_t last_line = 0;
  size_t capacity = 0;  ///< The rows to make room for at once.
  size_t room = 0;      ///< The size of each of the sinks' vectors that is not empty.
  std::vector<CellSink> sinks;
  std::vector<ScannedRow> rows;
  size_t misfits = 0;
  bool after_blank = false;

  void put(CellSink& sink, double number) const {
    if (sink.numbers.empty()) open_numbers(sink);
    sink.numbers[rows.size()] = number;
  }
  void put(CellSink& sink, std::string_view word) const {
    if (sink.codes.empty()) open_codes(sink);
    sink.codes[rows.size()] = sink.words.add(word);
  }
  /// Ends a record, which is a row if it is `filled`.
  void end_record(size_t line, bool filled, size_t misfit) {
    if (filled) {
      rows.push_back({.line = static_cast<std::uint32_t>(line),
                      .misfit = static_cast<std::uint32_t>(misfit),
                      .after_blank = after_blank ? 1U : 0U});
      misfits += misfit > 0 ? 1 : 0;
    }
    after_blank = !filled;
  }
  void resize(size_t size);

 private:
  void open_numbers(CellSink& sink) const;
  void open_codes(CellSink& sink) const;
};

class Scanner {
 public:
  Scanner() = default;
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;
  virtual ~Scanner() = default;

  [[nodiscard]] virtual bool done() const = 0;
  [[nodiscard]] virtual Place place() const = 0;
  /// The offset at which the file ends.
  [[nodiscard]] virtual size_t size() const = 0;
  virtual void seek(Place place) = 0;
  /// Goes on to the start of `line`, or to the end.
  virtual void skip_to(size_t line) = 0;

  /// The cells of the next record as text.
  [[nodiscard]] virtual Strings record() = 0;
  /// The record between two places as it is written, without its line end. Empty for a sheet.
  [[nodiscard]] virtual std::string_view written(Place from, Place to) const = 0;

  /// Adds up to `count` records to `body`, which has room for them.
  virtual void scan(Body& body, size_t count) = 0;
};

}  // namespace granulearn
