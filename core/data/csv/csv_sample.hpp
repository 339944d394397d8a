// The first records of a file, from which its layout is worked out.
#pragma once

#include <string_view>
#include <vector>

#include "base/strings.hpp"
#include "data/marks.hpp"

namespace granulearn {

enum class Look : std::uint8_t { kEmpty, kMark, kWord, kDate, kWhole, kFraction };

/// A record that is not blank.
struct Record {
  Strings cells;
  std::vector<Look> looks;
  size_t start = 0;  ///< Offsets in the text.
  size_t end = 0;
  size_t filled = 0;         ///< How many cells are not empty.
  size_t used = 0;           ///< How many there are up to the last of those.
  bool after_blank = false;  ///< A blank line comes before it.

  [[nodiscard]] Look look(size_t j) const { return j < looks.size() ? looks[j] : Look::kEmpty; }
};

struct Sample {
  Sample(std::string_view text, size_t start, char delimiter, const Marks& marks);

  char delimiter;
  std::vector<Record> records;
  size_t width = 1;     ///< The commonest number of cells, other than one if any record has more.
  size_t agreeing = 0;  ///< How many records have it.
  size_t singles = 0;   ///< How many have one cell.
  double values = 0;    ///< The share of the cells that are numbers or dates.
  /// Numbers that can only have a decimal comma, less those that can only have a point.
  int comma_lead = 0;

  /// How many cells of column `j`, from record `from` on, look `least` or later in `Look`.
  [[nodiscard]] size_t count(size_t j, size_t from, Look least) const;
  /// Whether most cells of column `j`, from record `from` on, are numbers or dates.
  [[nodiscard]] bool holds_values(size_t j, size_t from) const;
};

/// The sample as cut by the delimiter that suits the text best.
[[nodiscard]] Sample best_sample(std::string_view text, size_t start, const Marks& marks);

}  // namespace granulearn
