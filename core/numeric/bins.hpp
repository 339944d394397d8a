// Cutting a column into ranges that hold about equally many rows.
#pragma once

#include <span>
#include <vector>

namespace granulearn {

/// Where each bin but the first starts in `rising`, a sorted sample. Equal values stay together,
/// and what a much repeated value takes is made up to the other bins. There are at most `most`
/// bins, and each holds at least `fewest` values.
[[nodiscard]] std::vector<size_t> bin_starts(std::span<const double> rising, size_t most,
                                             size_t fewest = 1);

/// How many of the rising `edges` are below `value`: bin b is edges[b - 1] < value <= edges[b].
/// The search has no branch that depends on the data.
[[nodiscard, gnu::always_inline]] inline size_t bin_of(std::span<const double> edges,
                                                       double value) {
  if (edges.empty()) return 0;
  const double* first = edges.data();
  for (size_t left = edges.size(); left > 1; left -= left / 2) {
    first += (left / 2) * static_cast<size_t>(first[(left / 2) - 1] < value);
  }
  return static_cast<size_t>(first - edges.data()) + static_cast<size_t>(*first < value);
}

}  // namespace granulearn
