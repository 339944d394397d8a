// What the cells of a column of words are like: codes, addresses, short phrases or sentences.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "data/table.hpp"

namespace granulearn {

/// The shares and means are over the distinct cells.
struct Phrasing {
  size_t filled = 0;
  size_t distinct = 0;
  size_t rare_rows = 0;  ///< Rows whose value is in fewer than `kFewestRows`.
  bool nested = false;   ///< Some cells were arrays or objects.

  double emails = 0;       ///< The share that are e-mail addresses.
  double codes = 0;        ///< That are one word, or have digits and no space: `TX-0042`.
  double with_digits = 0;  ///< That hold a digit.
  double capitalised = 0;  ///< That do not start with a small Latin letter.
  double titled = 0;       ///< That hold a title such as `Mr` or `Dr`.
  double phrases = 0;      ///< That have a space, or are in a script without spaces.
  double parts = 0;        ///< The mean number of parts between spaces that have no digit.
  double bytes = 0;        ///< The mean length.
  /// Some word without digits is in several distinct cells, but not in all.
  bool shares_words = false;

  /// No longer than people's names are, in any script: a character takes up to three bytes.
  [[nodiscard]] bool is_short() const { return parts <= 4.5 && bytes <= 80; }
};

/// `counts` is of the column's levels.
[[nodiscard]] Phrasing phrasing_of(const Column& column, std::span<const size_t> counts);

/// Of a single cell.
[[nodiscard]] Phrasing phrasing_of(std::string_view cell);

[[nodiscard]] bool has_digit(std::string_view text);

}  // namespace granulearn
