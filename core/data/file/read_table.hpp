// From a file's records to a typed table: the steps that CSV and sheets share.
#pragma once

#include <cstdint>
#include <vector>

#include "base/notes.hpp"
#include "base/task.hpp"
#include "data/cells/column_types.hpp"
#include "data/file/sheet.hpp"
#include "data/layout/sample.hpp"
#include "data/read_options.hpp"
#include "data/schema/schema.hpp"
#include "data/table.hpp"

namespace granulearn {

/// Where a table stands in its file, and how the file is written.
struct Layout {
  char delimiter = ',';  ///< As `CsvScanner` takes it.
  Way decimal = Way::kFirst;
  size_t header_line = 0;           ///< 0 if there is no header.
  bool row_names = false;           ///< See `Head`.
  size_t width = 0;                 ///< The cells of a row, up to the table's last column.
  std::vector<std::int32_t> lines;  ///< The line on which each row starts.

  /// A single column has no delimiter; this is the one that it would have.
  [[nodiscard]] char shown_delimiter() const {
    if (delimiter != '\n') return delimiter;
    return decimal == Way::kSecond ? ';' : ',';
  }

  /// All but the lines.
  void persist(Archive& archive) { archive(delimiter, decimal, header_line, row_names, width); }
};

/// What reading is given, and what it gives.
struct Reading {
  const ReadOptions& options;
  /// Its columns are read as they were for training. It may be empty.
  const Schema& like;
  Table& table;
  Notes& notes;
  Layout layout;

  [[nodiscard]] Marks marks() const;
};

/// Finds the table from its `sample`, scans it and types it. The file has at most `lines` lines.
Task<> read_table(Scanner& scanner, const Sample& sample, size_t lines, Dialect dialect,
                  Reading& reading);

Task<> read_sheet(const Sheet& sheet, Reading& reading);

}  // namespace granulearn
