// Tables as they cross the boundary: see wasm/src/data.ts.
#pragma once

#include "base/notes.hpp"
#include "base/task.hpp"
#include "base/value.hpp"
#include "data/schema.hpp"
#include "data/table.hpp"

namespace granulearn::api {

/// The table in `data`. Columns of plain values are typed from their cells, unless `like` is given:
/// they are then left raw, for that schema to read. What reading decided is added to `notes`.
[[nodiscard]] Table table_from_value(Value data, const Schema* like, Notes& notes);

/// A table that was read from a file, as JavaScript keeps it.
Task<Value> table_to_value(Table table);

}  // namespace granulearn::api
