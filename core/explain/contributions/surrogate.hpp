// An additive model, with pairs, of one of a model's outputs. It is the control variate of
// shapley.hpp: what it gets right is not left to chance.
#pragma once

#include <vector>

#include "explain/contributions/design.hpp"

namespace granulearn::shapley {

/// The scale on which effects add up: score = ln((answer - low) / (high - answer)). With both ends
/// far away it is as good as linear, with `low` near it is a logarithm, and with both a logit.
struct Link {
  double low = 0;
  double high = 1;

  [[nodiscard]] double score(double answer) const;
  [[nodiscard]] double answer(double score) const;
};

/// A table of scores over the bins of one feature, or the coarser bins of two.
struct Term {
  struct Side {
    size_t player = 0;
    size_t feature = 0;
    Bytes offsets;  ///< By bin. A row's place in the table is the sum of its two offsets.
  };

  Side first;
  Side second;  ///< Of a main effect: the same feature, with offsets of 0.
  std::vector<float> table;

  [[nodiscard]] size_t place(const Grid<std::uint8_t>& bins, size_t row) const {
    return first.offsets[bins(first.feature, row)] + second.offsets[bins(second.feature, row)];
  }
};

struct Surrogate {
  Surrogate(const Design& design, const Population& population, const Players& players,
            size_t output);

  double base = 0;       ///< The mean answer.
  double deviation = 0;  ///< The answers' mean distance from the base.
  Link link;
  std::vector<Term> effects;  ///< Each has a mean of 0 over the background.
  std::vector<Term> pairs;
  /// By player: the variance of its main effects, and of what the surrogate misses when its cells
  /// change.
  std::vector<float> main_variances;
  std::vector<float> miss_variances;
};

}  // namespace granulearn::shapley
