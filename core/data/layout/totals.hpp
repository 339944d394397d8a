// Rows that sum up other rows. They are told by their arithmetic; a label only adds to that.
#pragma once

#include <span>
#include <vector>

#include "base/task.hpp"
#include "data/layout/scanned.hpp"

namespace granulearn {

/// Whether the first or the last rows make it worth a pass over all of them.
[[nodiscard]] bool may_have_totals(const Scanned& cells, size_t first, size_t last);

/// The totals, subtotals and averages among `rows`, in order.
Task<std::vector<size_t>> find_totals(const Scanned& cells, std::span<const size_t> rows);

}  // namespace granulearn
