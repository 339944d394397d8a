// Tables as they cross the boundary: see wasm/src/data.ts.
#pragma once

#include "base/notes.hpp"
#include "base/value.hpp"
#include "data/schema.hpp"
#include "data/table.hpp"

namespace granulearn::api {

/// The table in `data`. Columns of plain values are typed here: as `like` has them if it is given,
/// and from their cells if not. What reading decided is added to `notes`.
[[nodiscard]] Table table_from_value(Value data, const Schema* like, Notes& notes);

}  // namespace granulearn::api
