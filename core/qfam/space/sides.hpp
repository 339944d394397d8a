// Boxes in the user's units.
#pragma once

#include <vector>

#include "qfam/space/space.hpp"

namespace granulearn::qfam {

/// A box's side along one input, in the user's units.
struct Side {
  double low = 0;  ///< Numbers and dates. Infinite ends where the network ignores the input.
  double high = 0;
  /// Categories: the codes inside the box, rising. The ends above are infinite, and all codes are
  /// inside, where the network ignores the input; otherwise they are 0.
  std::vector<int> levels;
  /// Whether some, and whether all, of its rows lacked the cell. Both are false where the network
  /// does not tell a missing cell from the value that stands in for it.
  bool some_missing = false;
  bool all_missing = false;

  [[nodiscard]] bool is_ignored() const { return std::isinf(low); }
  [[nodiscard]] bool holds(const Column& column, double value) const;
};

/// One for each input.
[[nodiscard]] std::vector<Side> sides_of(const Space& space, const Network& network, size_t node);

}  // namespace granulearn::qfam
