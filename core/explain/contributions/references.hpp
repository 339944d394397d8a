// The rows of the background from which paths start.
#pragma once

#include "explain/contributions/surrogate.hpp"

namespace granulearn::shapley {

struct References {
  /// So many stand in for all the training rows.
  static constexpr size_t kCount = 128;

  References(const Design& design, const Surrogate& surrogate, size_t players, size_t output);

  /// In such an order that every fourth, from the start to any point, is a fair sample too.
  std::vector<size_t> rows;
  std::vector<float> weights;  ///< They add up to 1.
  std::vector<float> scores;   ///< Of the model's answers.
  Grid<float> effects;         ///< By player and reference: the main effects.
  Grid<std::int32_t> bins;     ///< Likewise; -1 for a player with a text.
  Grid<std::uint8_t> offsets;  ///< By side of a pair (two rows for each) and reference.
};

}  // namespace granulearn::shapley
