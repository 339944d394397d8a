#pragma once

#include "base/value.hpp"
#include "data/table.hpp"

namespace granulearn {

/// A typed column at a glance: `ColumnSummary` in wasm/src/types/data.ts.
[[nodiscard]] Value summarize(const Column& column);

}  // namespace granulearn
