// Short memories: the nearest among the latest 1, 24, 256 and 2,048 rows, each as a box of its own.
// They follow a change at once, while the committee is the long memory. The idea is that of V.
// Losing, B. Hammer and H. Wersing (2016), "KNN classifier with self adjusting memory for
// heterogeneous concept drift", ICDM.
//
// With p the committee's probabilities and V_h the shares of the vote in memory h, the current
// classes divide what p gives them in proportion to
//
//     exp(say_0 * ln(p_c) + sum over h of say_h * ln(1 + V_hc / floor)).
//
// Each row moves the says by a gradient step on its log loss. They start at 1 for the committee and
// 0 for the others, and stay about there while nothing changes.
#pragma once

#include <array>

#include "qfam/stream/turns.hpp"
#include "qfam/vote/committee.hpp"

namespace granulearn::qfam {

class ShortMemory {
 public:
  /// Adds the latest row, which a poll of this committee has located.
  void remember(const Committee& committee, const Poll& poll, int label, Search& search);
  /// Takes over the says of the memory that served an earlier committee.
  void inherit(const ShortMemory& earlier) {
    says_ = earlier.says_;
    says_[0] = std::max(says_[0], 0.5);
  }

  /// Whether `mix` would change anything.
  [[nodiscard]] bool has_say() const { return says_ != Says{1}; }
  /// Changes the committee's `chances`.
  void mix(const Committee& committee, const Poll& poll, const Turns& turns,
           std::span<double> chances, Workspace& workspace) const;
  /// Learns from the outcome of the latest `mix`. The label must be current.
  void rate(const Committee& committee, size_t label, const Turns& turns,
            std::span<const double> chances, const Workspace& workspace);

  void persist(Archive& archive);
  /// Whether one that was read can serve this committee.
  [[nodiscard]] bool fits(const Committee& committee, size_t classes) const;

 private:
  static constexpr size_t kMemories = 5;
  using Says = std::array<double, kMemories>;

  /// Fills the terms that the says multiply, by class and memory, for the short memories.
  void consult(const Committee& committee, const Poll& poll, Workspace& workspace) const;

  Boxes points_;  ///< A ring.
  std::vector<int> labels_;
  size_t newest_ = 0;
  Says says_{1};
};

}  // namespace granulearn::qfam
