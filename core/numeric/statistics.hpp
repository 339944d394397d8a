#pragma once

#include <span>
#include <vector>

namespace granulearn {

/// 0 for no values.
[[nodiscard]] double mean(std::span<const double> values);

[[nodiscard]] double sum(std::span<const double> values);

/// The values that are not NaN, in rising order.
[[nodiscard]] std::vector<double> sorted(std::vector<double> values);

/// The positions of `keys` from the least key to the greatest; equal keys keep their order.
/// Sorting through this and `sorted` gives the same order on every platform, and keeps one copy of
/// the sorting code in the download.
[[nodiscard]] std::vector<size_t> order_of(std::span<const double> keys);

/// The positions of `keys` from the greatest key to the least; equal keys keep their order.
[[nodiscard]] std::vector<size_t> descending_order_of(std::span<const double> keys);

/// The position of the first of the greatest values; 0 for no values.
[[nodiscard]] size_t first_greatest(std::span<const double> values);

/// Of the values that are not NaN; NaN if there are none.
[[nodiscard]] double median(std::vector<double> values);

/// Interpolates between neighbours in `rising`, which is sorted and not empty.
[[nodiscard]] double quantile(std::span<const double> rising, double share);

}  // namespace granulearn
