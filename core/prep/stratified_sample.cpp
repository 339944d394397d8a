#include "prep/stratified_sample.hpp"

#include <cmath>

namespace granulearn {

std::vector<size_t> stratified_sample(std::span<const double> targets, bool are_classes,
                                      size_t count, Random random) {
  std::vector<std::vector<size_t>> strata;
  for (size_t row = 0; row < targets.size(); ++row) {
    if (std::isnan(targets[row])) continue;
    const size_t stratum = stratum_of(targets[row], are_classes);
    if (stratum >= strata.size()) strata.resize(stratum + 1);
    strata[stratum].push_back(row);
  }
  std::vector<size_t> sample;
  while (sample.size() < count) {
    std::erase_if(strata, [](const std::vector<size_t>& rows) { return rows.empty(); });
    if (strata.empty()) break;
    // The last round may not reach every class, so it starts at any of them.
    const size_t first = random.below(strata.size());
    for (size_t turn = 0; turn < strata.size() && sample.size() < count; ++turn) {
      std::vector<size_t>& rows = strata[(first + turn) % strata.size()];
      std::swap(rows[random.below(rows.size())], rows.back());
      sample.push_back(rows.back());
      rows.pop_back();
    }
  }
  return sample;
}

}  // namespace granulearn
