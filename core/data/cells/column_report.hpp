// What the user is told about the reading of a column.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "data/cells/column_fit.hpp"
#include "data/cells/column_notes.hpp"

namespace granulearn {

struct ColumnReport {
  const Column& column;
  const ColumnFit& fit;
  std::span<const std::int32_t> lines;  ///< In a file, the line of each row.
  ColumnNotes& notes;

  /// `Row 3 of "price" holds "n.d."`, for the first cell with this level.
  [[nodiscard]] std::string cite(std::int32_t level) const;
  /// Adds that cell's place to `subject`.
  [[nodiscard]] Subject at(std::int32_t level, Subject subject = {}) const;
  /// A note that cites that cell, and goes on with `rest`.
  void note(std::string_view code, std::int32_t level, Pieces rest,
            const Subject& subject = {}) const;

  /// The value of a level, read one way.
  [[nodiscard]] std::string shown(std::int32_t level, Way way) const;

  /// What was dropped or assumed to make numbers or dates of the cells, which are read by `format`.
  void note_values(const Format& format) const;
  /// Why a column that looks like numbers was read as labels.
  void note_labels() const;
};

}  // namespace granulearn
