// What learners see of a table: one number per cell, with no names.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "base/grid.hpp"
#include "base/strings.hpp"

namespace granulearn {

enum class InputKind : std::uint8_t {
  kNumber,    ///< Any finite value, in the user's units.
  kCategory,  ///< A code from 0 up, below `kMaxLevels`, or `kUnseen`.
  kDate,      ///< Milliseconds since 1970, UTC.
  kText,      ///< The index of a string in `Inputs::texts`.
};

/// A cell of any kind that holds nothing. Test for it with std::isnan.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

/// A category without a code: new since training, or too rare to be given one.
inline constexpr double kUnseen = -1;

/// The most codes that one category column is given.
inline constexpr size_t kMaxLevels = size_t{1} << 20U;

/// What a published model holds, be it a category, a word or a box, describes at least this many
/// rows. With two, either row's owner could read off the other.
inline constexpr size_t kFewestRows = 3;

/// A day, in the unit of dates.
inline constexpr double kDay = 86'400'000;

/// One row of `Inputs`, not owned. Cells alone will do for a row without text.
struct Row {
  std::span<const double> cells;
  const Strings* texts = nullptr;

  [[nodiscard]] size_t size() const { return cells.size(); }
  [[nodiscard]] double operator[](size_t column) const { return cells[column]; }
  /// The cell of a text column; empty if it is missing.
  [[nodiscard]] std::string_view text(size_t column) const {
    const double cell = cells[column];
    const bool held = texts != nullptr && cell >= 0 && cell < static_cast<double>(texts->size());
    return held ? (*texts)[static_cast<size_t>(cell)] : std::string_view();
  }
};

struct Inputs {
  std::vector<InputKind> kinds;  ///< One for each column of `cells`.
  Grid<double> cells;
  Strings texts;  ///< Of all the text columns. Equal cells may share one.

  [[nodiscard]] size_t rows() const { return cells.rows(); }
  [[nodiscard]] Row row(size_t i) const { return {cells.row(i), &texts}; }
  /// Whether a fifth of the rows have a text in this column, or in any. Fewer do not make it a
  /// table of texts: they may be rare remarks, or a stream's first rows, before it knew a category
  /// for one.
  [[nodiscard]] bool has_texts(size_t column) const;
  [[nodiscard]] bool has_texts() const;
  /// The chosen rows, in the order given, with only the texts that they hold.
  [[nodiscard]] Inputs take(std::span<const size_t> chosen) const;

  void persist(Archive& archive) { archive(kinds, cells, texts); }
};

}  // namespace granulearn
