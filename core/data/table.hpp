#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/archive.hpp"
#include "base/strings.hpp"
#include "base/value.hpp"
#include "data/cells/written.hpp"
#include "data/marks.hpp"

namespace granulearn {

enum class ColumnType : std::uint8_t { kNumber, kCategory, kDate, kText };

inline constexpr auto kColumnTypes =
    std::to_array<std::string_view>({"number", "category", "date", "text"});

/// The type in which a word was given, and in which it comes back as a label.
enum class Form : std::uint8_t { kString, kNumber, kBoolean, kObject };

/// How a column's text was read. A model keeps it, to read later rows the same way.
struct Format {
  Way way = Way::kUnknown;
  bool guessed = false;      ///< Some cells can be read both ways, and nothing settled which.
  bool respelt = false;      ///< As labels, the values are not the cells: see `Written`.
  bool strays = false;       ///< Strings among the numbers or dates were made missing.
  bool counts_rows = false;  ///< In the whole file, it rises by one from row to row.
  std::string unit;
  Strings blanked;       ///< The missing marks that were met.
  bool flagged = false;  ///< Numbers may have a flag: see `without_flag`.
  /// Two-digit years are this one and the 99 before it.
  std::int32_t last_year = kLastYear;
  double missing_code = kMissing;  ///< A number, such as -999, that was found to mean "missing".

  void persist(Archive& archive);
};

/// A cell of a number or date column that is written in `format`.
[[nodiscard]] Written parse_cell(std::string_view text, ColumnType type, const Format& format);

/// Cell `i` is the word `levels[codes[i]]` if it has a code, and else `numbers[i]`, where NaN is
/// missing. A vector that no cell needs may be empty. A number or a date that was given as a
/// string has both, so that it can come back as the label that it was.
struct Column {
  std::string name;
  ColumnType type = ColumnType::kNumber;
  std::vector<double> numbers;
  std::vector<std::int32_t> codes;
  Strings levels;
  std::vector<Form> forms;  ///< One for each level; empty if all are strings.
  Format format;
  /// The cells are as they were given, for a model to read. `type` then says only whether the
  /// numbers came from `Date`s.
  bool raw = false;
  /// Why the cells have no one reading. It fails the fit that uses this column.
  std::string doubt;

  [[nodiscard]] std::int32_t code(size_t row) const { return codes.empty() ? kNoCode : codes[row]; }
  [[nodiscard]] double number(size_t row) const {
    return numbers.empty() ? kMissing : numbers[row];
  }
  [[nodiscard]] bool is_missing(size_t row) const;
  [[nodiscard]] Form form(size_t level) const;
  /// A level, in the type in which it was given.
  [[nodiscard]] Value label(size_t level) const;
  /// Whether `numbers` holds every cell's value.
  [[nodiscard]] bool is_numeric() const;

  /// Adds a string, a number or a boolean as the next level. Any other value is a `Form::kObject`.
  void add_level(const Value& label);
  /// Makes levels of the cells that have only a number, so that every cell has a code.
  void spell_numbers(size_t rows);
  [[nodiscard]] Column take(std::span<const size_t> chosen) const;

  void persist(Archive& archive);
};

/// Where a table's rows came from, which says how its columns are matched to a model's.
struct Origin {
  enum class Kind : std::uint8_t { kHeader, kNoHeader, kObjects, kMatrix };

  Kind kind = Kind::kHeader;
  Marks marks;
  /// Objects need not all have the same keys. The first one has this many of the first columns.
  size_t first_keys = 0;
  /// The column of the last key of the fullest object.
  size_t last_key = 0;

  void persist(Archive& archive) { archive(kind, marks, first_keys, last_key); }
};

/// Named, typed columns of one length.
struct Table {
  size_t rows = 0;
  std::vector<Column> columns;
  Origin origin;

  /// The chosen rows, in the order given.
  [[nodiscard]] Table take(std::span<const size_t> chosen) const;

  /// The column that a user means by `name`, given in `option`. Fails if there is none.
  [[nodiscard]] size_t find(std::string_view name, std::string_view option) const;

  /// One number per row, equal where the cells are; in the cells' order for numbers and dates.
  /// NaN where a cell is missing.
  [[nodiscard]] std::vector<double> keys(size_t column) const;

  [[nodiscard]] Strings names() const;

  void persist(Archive& archive) { archive(rows, columns, origin); }
};

/// Fails if the column has no one reading.
void require_no_doubt(const Column& column);

}  // namespace granulearn
