// What spreadsheets and scripts leave in a file that is no part of its table.
#pragma once

#include <vector>

#include "base/notes.hpp"
#include "data/cells/column_types.hpp"
#include "data/csv/csv_layout.hpp"
#include "data/table.hpp"

namespace granulearn {

/// Takes empty columns with no name, repeats of the header and a last row of totals out of a table
/// that has been scanned but not yet typed.
void tidy(const CsvLayout& layout, Table& table, std::vector<ColumnHint>& hints, Notes& notes);

}  // namespace granulearn
