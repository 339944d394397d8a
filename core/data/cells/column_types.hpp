// Gives each column its type and its values, from cells as they stand in a file or in objects.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/notes.hpp"
#include "base/task.hpp"
#include "data/read_options.hpp"
#include "data/schema/labels.hpp"
#include "data/table.hpp"

namespace granulearn {

class Schema;

/// What is known of a column apart from its cells.
struct ColumnHint {
  std::optional<ColumnType> type;  ///< From the `types` option.
  /// From the model that the file is read for.
  std::optional<ColumnType> saved_type;
  const Format* saved_format = nullptr;
  bool saved_strays = false;
  const Labels* saved_labels = nullptr;
  bool unused = false;  ///< That model has no use for it, so no doubt about it matters.

  bool as_text = false;     ///< The scanner took, or must take, its numbers as words.
  std::uint8_t traits = 0;  ///< The scanner's `Trait`s.

  [[nodiscard]] std::optional<ColumnType> stated_type() const { return type ? type : saved_type; }
};

/// What the option `types` and a model, which may be empty, say of the table's columns.
[[nodiscard]] std::vector<ColumnHint> hints_for(const Table& table, const ReadOptions& options,
                                                const Schema& like);

/// What is known of the text as a whole. The defaults are for strings in objects.
struct Dialect {
  char delimiter = ',';
  Way scanned = Way::kFirst;  ///< How the scanner read plain numbers.
  bool typed = false;         ///< They came as numbers, from a sheet, and have no other reading.
  std::optional<Way> decimal;
  std::optional<Way> date_order;
  std::span<const std::int32_t> lines;  ///< In a file, the line of each row.
};

/// Types the columns in place, and returns true. If it needs the text of numbers that the scanner
/// parsed, it sets those columns' `as_text` and returns false.
Task<bool> type_columns(Table& table, std::span<ColumnHint> hints, const Dialect& dialect,
                        Notes& notes);

}  // namespace granulearn
