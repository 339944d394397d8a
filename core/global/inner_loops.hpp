// The loops that scoring and the fit of words spend their time in. They are compiled for speed.
#pragma once

#include <cstdint>
#include <span>

#include "global/curve.hpp"

namespace granulearn::global {

/// Adds the row's curves and pairs to `sums`. `bins` gets its bin in each curve.
void add_curves_and_pairs(std::span<const Curve> curves, std::span<const Pair> pairs, Row row,
                          std::uint32_t* bins, float* sums);

/// Finds the bins of the rows of `cells` from `start` on, and adds them to the curve's counts.
void count_into_bins(Curve& curve, const Grid<double>& cells, size_t start,
                     std::span<std::uint32_t> bins);

/// Adds `factor` times the sum of the chosen rows of `table` to `sums`.
void add_rows(const Table& table, std::span<const std::uint32_t> chosen, float factor, float* sums);

/// Adds `factor * sizes[i] * change` to each chosen row i.
void spread_over_rows(Table& table, std::span<const std::uint32_t> chosen, const float* sizes,
                      float factor, const float* change);

}  // namespace granulearn::global
