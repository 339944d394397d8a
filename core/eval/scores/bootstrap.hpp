// B. Efron and R. J. Tibshirani (1993), "An Introduction to the Bootstrap", chapter 13.
#pragma once

#include <cstdint>
#include <vector>

#include "eval/scores/metrics.hpp"

namespace granulearn {

/// A score over all the rows, and its 95% interval.
struct Estimate {
  double mean = 0;
  double lower = 0;
  double upper = 0;
};

/// Rows are dealt into this many buckets at most, and it is the buckets that are resampled: the
/// cost of an interval then does not grow with the table.
[[nodiscard]] size_t most_buckets(const Scorer& scorer);

/// The percentile bootstrap of each score. `tallies` has a row for each bucket.
[[nodiscard]] Task<std::vector<Estimate>> estimates(const Scorer& scorer,
                                                    const Grid<double>& tallies,
                                                    std::uint32_t seed);

}  // namespace granulearn
