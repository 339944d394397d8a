// How well a column's cells read as numbers, or as dates.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "data/cell_loops.hpp"
#include "data/table.hpp"

namespace granulearn {

struct ColumnFit {
  ColumnType type = ColumnType::kNumber;
  /// What each level means, read each way; NaN for marks and strays.
  std::vector<std::array<double, 2>> values;
  Extent plain;      ///< Of the cells that came as numbers.
  size_t cells = 0;  ///< Cells that read as the type.
  size_t stray_cells = 0;
  size_t stray_words = 0;
  size_t commonest_stray = 0;
  // The first level of each sort.
  std::int32_t first_stray = kNoCode;
  std::int32_t first_label = kNoCode;  ///< Digits that name a thing: `007`, `3.10`, `1,3`.
  std::int32_t first_flagged = kNoCode;
  std::int32_t first_short_year = kNoCode;
  std::int32_t first_ambiguous = kNoCode;
  std::array<size_t, 2> sure{};  ///< For each way, the cells that can be read that way alone.
  bool may_be_lists = false;     ///< See `holds_lists`.
  std::bitset<100> short_years;
  Format format;  ///< All but its `way`, which only a clock has here.

  /// The way to which the cells themselves point, a few slips aside.
  [[nodiscard]] Way way() const;
  /// The value of each level.
  [[nodiscard]] std::vector<double> read(Way way) const;
};

/// `counts` is of the column's levels, and `known` is what a sheet or a model says of them. Only
/// the way in `only` is tried, if it is given. Unless `thorough`, it gives up, with no `cells`,
/// once most cells have proved to be something else.
Task<ColumnFit> fit_column(const Column& column, std::span<const size_t> counts, ColumnType type,
                           Format known, std::optional<Way> only, const Marks& marks,
                           bool thorough);

/// Whether the column is of the fit's type, with at most a few stray words.
[[nodiscard]] bool is_convincing(const ColumnFit& fit, const Column& column);

}  // namespace granulearn
