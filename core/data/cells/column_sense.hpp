// What only a whole column shows about its cells.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>

#include "data/cell_loops.hpp"
#include "data/table.hpp"

namespace granulearn {

/// The `Format::last_year` for a column with these two-digit years. It is the usual one, unless
/// that would cut through a run of years.
[[nodiscard]] std::int32_t last_year_for(const std::bitset<100>& years);

/// A number such as -200, -999 or 9999 that stands for "missing" among measurements, or NaN.
/// `all` is their extent.
[[nodiscard]] double missing_code_of(std::span<const double> numbers, const Extent& all);

/// Whether the column's cells with a comma could all be short lists, such as `1,3`. `counts` is of
/// its levels.
[[nodiscard]] bool holds_lists(const Column& column, std::span<const size_t> counts);

/// The level of a cell such as `3.10` among `3.1` or `3.9`, or `kNoCode`. These are versions or
/// section numbers: whatever pads one measurement with zeros pads them all.
[[nodiscard]] std::int32_t version_in(const Column& column, std::span<const size_t> counts);

/// The most different values that a column of versions is taken to have.
inline constexpr size_t kMostVersions = 50;

}  // namespace granulearn
