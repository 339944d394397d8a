// The loops that touch every cell of a column, kept together so that only they are compiled for
// speed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/grid.hpp"

namespace granulearn {

/// The chosen cells; none if `cells` is empty.
[[nodiscard]] std::vector<double> pick(const std::vector<double>& cells,
                                       std::span<const size_t> chosen);
[[nodiscard]] std::vector<std::int32_t> pick(const std::vector<std::int32_t>& cells,
                                             std::span<const size_t> chosen);

/// How many cells have each code.
[[nodiscard]] std::vector<size_t> count_codes(std::span<const std::int32_t> codes, size_t levels);

/// Of the numbers that are not NaN.
struct Extent {
  size_t count = 0;
  double low = 0;
  double high = 0;
};

[[nodiscard]] Extent extent_of(std::span<const double> numbers);

/// Makes each number that equals `code` missing, and says how many did.
size_t blank_out(std::span<double> numbers, double code);

/// Whether every number is whole or NaN.
[[nodiscard]] bool all_whole(std::span<const double> numbers);

/// How many numbers differ, NaN aside, or `enough` if there are that many.
[[nodiscard]] size_t count_distinct(std::span<const double> numbers, size_t enough);

/// Sets each number whose cell has a code to the value of that code.
void decode(std::span<const std::int32_t> codes, std::span<const double> values,
            std::span<double> numbers);

/// Rows from columns.
[[nodiscard]] Grid<double> interleave(std::span<const double* const> columns, size_t rows);

}  // namespace granulearn
