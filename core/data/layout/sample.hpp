// The first records of a file, from which its delimiter and its header are worked out.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/strings.hpp"
#include "data/file/scanner.hpp"
#include "data/marks.hpp"

namespace granulearn {

/// What a cell seems to be. The last three are values.
enum class Look : std::uint8_t { kEmpty, kMark, kWord, kDate, kWhole, kFraction };

/// Adds 1 to `comma_lead` for a number that can only have a decimal comma, and -1 for a point.
[[nodiscard]] Look look_of(std::string_view cell, const Marks& marks, int& comma_lead);

/// A record that is not blank.
struct Record {
  Strings cells;
  std::vector<Look> looks;
  Place start;
  Place end;
  std::string_view written;  ///< See `Scanner::written`.
  size_t filled = 0;         ///< How many cells are not empty.
  size_t first = 0;          ///< The first of those.
  size_t used = 0;           ///< How many cells there are up to the last of those.
  size_t values = 0;
  bool after_blank = false;  ///< A blank line comes before it.

  [[nodiscard]] Look look(size_t j) const { return j < looks.size() ? looks[j] : Look::kEmpty; }
  /// Whether it is one word and nothing else, as a title or a footer is.
  [[nodiscard]] bool is_lone_word() const { return filled == 1 && looks[first] == Look::kWord; }
};

struct Sample {
  /// Enough records to judge a table by, and enough to get past a long preamble first.
  static constexpr size_t kShort = 100;
  static constexpr size_t kLong = 400;

  /// Reads at most `most` records from where `scanner` stands, up to `last_line`.
  Sample(Scanner& scanner, size_t most, size_t last_line, const Marks& marks);

  std::vector<Record> records;
  size_t width = 1;     ///< The table's number of cells, other than one if any record has more.
  size_t agreeing = 0;  ///< How many records have it.
  size_t singles = 0;   ///< How many have one cell.
  double values = 0;    ///< The share of the cells that are numbers or dates.
  int comma_lead = 0;   ///< See `look_of`.

  /// How many cells of column `j`, from record `from` on, look `least` or later in `Look`. Titles
  /// and footers belong to no column.
  [[nodiscard]] size_t count(size_t j, size_t from, Look least) const;
  /// Whether most cells of column `j`, from record `from` on, are numbers or dates.
  [[nodiscard]] bool holds_values(size_t j, size_t from) const;
  /// Whether cell `j` of record `i` comes again below it, other than in a copy of the whole record.
  [[nodiscard]] bool recurs(size_t i, size_t j) const;
};

}  // namespace granulearn
