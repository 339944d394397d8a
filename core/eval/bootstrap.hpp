#pragma once

#include <cstdint>
#include <vector>

#include "eval/metrics.hpp"

namespace granulearn {

/// Rows are dealt into this many buckets at most, and it is the buckets that are resampled: the
/// cost of an interval then does not grow with the table.
[[nodiscard]] size_t most_buckets(const Scorer& scorer);

/// Each score as `{mean, lower, upper}`: its value over all of `tallies`, one row per bucket, and
/// its percentile bootstrap 95% interval.
[[nodiscard]] Task<Value> estimates(const Scorer& scorer, const Grid<double>& tallies,
                                    std::uint32_t seed);

}  // namespace granulearn
