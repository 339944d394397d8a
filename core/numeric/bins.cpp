#include "numeric/bins.hpp"

#include <algorithm>

namespace granulearn {

std::vector<size_t> bin_starts(std::span<const double> rising, size_t most, size_t fewest) {
  std::vector<size_t> starts;
  size_t start = 0;
  for (size_t end = 1; end + fewest <= rising.size() && starts.size() + 1 < most; ++end) {
    if (rising[end - 1] == rising[end] || end - start < fewest) continue;
    const size_t share = (rising.size() - start) / (most - starts.size());
    // A value that fills a bin by itself starts one.
    const bool repeated = rising[end] == rising[std::min(end + share, rising.size() - 1)];
    if (end - start >= share || repeated) starts.push_back(start = end);
  }
  return starts;
}

}  // namespace granulearn
