// Where a table's data ends: sources, legends, summaries and other tables may follow it.
#pragma once

#include <span>

#include "data/file/scanner.hpp"
#include "data/layout/scanned.hpp"

namespace granulearn {

/// The first of the rows below the table, or the number of rows if there are none.
[[nodiscard]] size_t footer_start(const Scanned& cells, std::span<const ScannedRow> rows);

/// Whether a row inside the table is a line such as `# recalibrated`.
[[nodiscard]] bool is_comment(const Scanned& cells, size_t row, bool misfit);

}  // namespace granulearn
