#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"

namespace granulearn {

/// Up to `count` random rows that have a target. Classes take turns until they run out of rows, so
/// a rare class is as well represented as it can be, in the sample and in each first part of it.
/// `targets` are indices of classes, negative for none of them, or else numbers.
[[nodiscard]] std::vector<size_t> stratified_sample(std::span<const double> targets,
                                                    bool are_classes, size_t count, Random random);

/// The stratum from which such a sample draws a row with this target.
[[nodiscard]] inline size_t stratum_of(double target, bool are_classes) {
  return are_classes && target >= 0 ? static_cast<size_t>(target) + 1 : 0;
}

}  // namespace granulearn
