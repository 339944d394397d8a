// Gives each column its type and its values, from cells as they stand in a file or in objects.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/notes.hpp"
#include "base/task.hpp"
#include "data/schema/labels.hpp"
#include "data/table.hpp"

namespace granulearn {

/// What is known of a column apart from its cells.
struct ColumnHint {
  std::optional<ColumnType> type;  ///< From the `types` option.
  /// From the model that the file is read for.
  std::optional<ColumnType> saved_type;
  Way saved_way = Way::kUnknown;
  bool saved_strays = false;
  const Labels* saved_labels = nullptr;
  bool unused = false;  ///< That model has no use for it, so no doubt about it matters.

  size_t position = 0;      ///< In the file.
  bool as_text = false;     ///< The scanner took, or must take, its numbers as words.
  std::uint8_t traits = 0;  ///< The scanner's `Trait`s.

  [[nodiscard]] std::optional<ColumnType> stated_type() const { return type ? type : saved_type; }
};

/// What is known of the text as a whole. The defaults are for strings in objects.
struct Dialect {
  char delimiter = ',';
  Way scanned = Way::kFirst;  ///< How the scanner read plain numbers.
  std::optional<Way> decimal;
  std::optional<Way> date_order;
};

/// Types the columns in place, and returns true. If it needs the text of numbers that the scanner
/// parsed, it sets those columns' `as_text` and returns false.
Task<bool> type_columns(Table& table, std::span<ColumnHint> hints, const Dialect& dialect,
                        Notes& notes);

}  // namespace granulearn
