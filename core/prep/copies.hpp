// Rows that are copies of one another. A model that is tested on a copy of a row that it trained on
// is only asked to remember, so every split must keep a row and its copies on one side.
#pragma once

#include <span>
#include <vector>

#include "base/inputs.hpp"

namespace granulearn {

struct Copies {
  /// The first row that `row` is a copy of, or `row` itself. It is never a later row, so a split
  /// can decide the side of each original and let the other rows follow.
  [[nodiscard]] size_t original(size_t row) const {
    return originals.empty() ? row : originals[row];
  }

  size_t count = 0;               ///< The rows that are not their own original.
  std::vector<size_t> originals;  ///< By row; empty if `count` is 0.
};

/// Copies are equal in every input and in the target, where chance does not explain that. Rows that
/// match in a few small category columns are separate cases, and belong on both sides of a split.
/// A table without equal rows costs one pass over its cells.
[[nodiscard]] Copies find_copies(const Inputs& inputs, std::span<const double> targets);

}  // namespace granulearn
