// Which nodes stay when some must go.
#pragma once

#include <span>
#include <vector>

#include "qfam/artmap/network.hpp"

namespace granulearn::qfam {

/// A flag for each node. Each class first fills its `reserved` places with its best nodes; then
/// `eligible` nodes stay, in the order of `ranking`, until there are `most`.
[[nodiscard]] std::vector<std::uint8_t> survivors(std::span<const size_t> ranking,
                                                  std::span<const int> labels,
                                                  std::span<const std::uint8_t> eligible,
                                                  std::vector<size_t> reserved, size_t most);

/// The same for a network that has filled its room and needs a new node for `label`. An eighth goes
/// at once, which spreads the cost. Nodes rank by the logarithm of their value, plus
/// `constants.youth` times their place from the oldest, 0, to the newest, 1.
[[nodiscard]] std::vector<std::uint8_t> making_room(const Network& network, int label,
                                                    const Constants& constants);

/// Leaves no box of under `kFewestRows`, which it would give away. Each joins the box of its class
/// whose union with it is smallest. The last box of a class with too few rows is widened to a grid
/// of sixteenths instead. Q-values are rounded, so that they take a byte in a file.
class Merger {
 public:
  explicit Merger(Network& network);

  /// Deals with one more box; false once the network is finished.
  bool step(Search& search);

 private:
  void merge(size_t node, Search& search);

  Network* network_;

  std::vector<int> labels_;  ///< By node; -1 once it has gone.
  size_t next_ = 0;
};

}  // namespace granulearn::qfam
