// Tables as they cross the boundary: see wasm/src/data.ts.
#pragma once

#include "base/notes.hpp"
#include "base/value.hpp"
#include "data/schema/schema.hpp"
#include "data/table.hpp"

namespace granulearn::api {

/// The table in `data`. Columns of plain values are typed from their cells, unless `like` is given:
/// they are then left raw, for that schema to read. What reading decided is added to `notes`.
[[nodiscard]] Table table_from_value(Value data, const Schema* like, Notes& notes);

/// A column that was read from a file, as JavaScript keeps it.
[[nodiscard]] Value column_to_value(Column column);

}  // namespace granulearn::api
