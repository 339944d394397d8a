// Tables as they cross the boundary: see wasm/src/data.ts.
#pragma once

#include "base/notes.hpp"
#include "base/value.hpp"
#include "data/read_options.hpp"
#include "data/schema/schema.hpp"
#include "data/table.hpp"

namespace granulearn::api {

/// The table in `data`. Columns of plain values are left raw, for a schema to read.
[[nodiscard]] Table untyped_table(Value data);

/// The same if `like` is given. Otherwise columns of plain values are typed from their cells and
/// the options `missing`, `types`, `decimal` and `dateOrder`. What that decided is added to
/// `notes`.
[[nodiscard]] Table table_from_value(Value data, const Schema* like, Notes& notes,
                                     const ReadOptions& options = {});

/// A column that was read from a file, as JavaScript keeps it.
[[nodiscard]] Value column_to_value(Column column);

}  // namespace granulearn::api
