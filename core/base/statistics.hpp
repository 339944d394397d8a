#pragma once

#include <span>
#include <vector>

namespace granulearn {

/// 0 for no values.
[[nodiscard]] double mean(std::span<const double> values);

/// The values that are not NaN, in rising order.
[[nodiscard]] std::vector<double> sorted(std::vector<double> values);

/// The positions of `keys` from the least key to the greatest; equal keys keep their order.
/// Sorting through this and `sorted` gives the same order on every platform, and keeps one copy of
/// the sorting code in the download.
[[nodiscard]] std::vector<size_t> order_of(std::span<const double> keys);

/// Interpolates between neighbours in `rising`, which is sorted and not empty.
[[nodiscard]] double quantile(std::span<const double> rising, double share);

}  // namespace granulearn
