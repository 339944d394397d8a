// What people and programs leave in and around a table that is no part of it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/notes.hpp"
#include "base/task.hpp"
#include "data/file/scanner.hpp"
#include "data/layout/head.hpp"
#include "data/read_options.hpp"
#include "data/table.hpp"

namespace granulearn {

/// The columns of a table that has been scanned but not typed, less empty ones that have no name
/// and remarks beside the table.
[[nodiscard]] std::vector<size_t> data_columns(const Table& table, const Head& head,
                                               std::span<const ScannedRow> rows, Notes& notes);

/// The rows of such a table, less repeats of the header, comments, totals and footers. `names` is
/// the header as written. Rows with too few or too many cells are dealt with as the options say.
/// Gives nothing if it is plain that all rows are data.
Task<std::optional<std::vector<size_t>>> data_rows(const Table& table, const Head& head,
                                                   const Strings& names,
                                                   std::span<const ScannedRow> rows,
                                                   const ReadOptions& options, Way way,
                                                   Notes& notes);

/// What the options say to do with a row that has too few or too many cells. Fails if they do not.
Misfit treatment_of(ScannedRow row, const Head& head, const ReadOptions& options);

}  // namespace granulearn
