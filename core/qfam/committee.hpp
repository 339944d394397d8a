// The networks of a model, the space that they share and the way that they vote.
#pragma once

#include <vector>

#include "qfam/vote.hpp"

namespace granulearn::qfam {

/// Class weights, by label, in the forms that the two presets use.
struct Leanings {
  std::vector<double> weights;    ///< Factors of the probabilities. The greatest is 1.
  std::vector<double> handicaps;  ///< What comes off a node's strength in Eq. 14.
};

/// The boxes behind one prediction.
struct Verdict {
  std::vector<size_t> nodes;
  std::vector<double> shares;
  bool unfamiliar = false;
};

struct Committee {
  Options options;  ///< Resolved.
  Space space;
  std::vector<Network> members;
  double unit = 1;  ///< The usual distance between neighbouring rows.
  VoteRule rule;

  [[nodiscard]] size_t node_count() const;
  /// The places of a row. They last until this thread's next call.
  [[nodiscard]] std::span<const Place> locate(std::span<const double> row) const;

  /// Gives the probabilities of `rows` rows, which like them lie one after another. `verdict`, if
  /// there is one, is that of a single row.
  void vote(const double* cells, size_t rows, const Leanings& leanings, double* out,
            Verdict* verdict = nullptr) const;

  void persist(Archive& archive);
};

}  // namespace granulearn::qfam
