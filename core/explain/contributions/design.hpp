// The made-up rows on which a model is tried once, before any row is explained, and its answers.
#pragma once

#include <functional>
#include <vector>

#include "prep/population/population.hpp"

namespace granulearn::shapley {

/// A model as a black box. For each row: its prediction, or the probability of each class.
using Answers = std::function<Grid<double>(const Inputs&)>;

/// The features of each of the user's columns. They enter and leave a coalition together.
using Players = std::vector<std::vector<size_t>>;

struct Design {
  /// A hybrid with one player's cells replaced by other ones.
  struct Probe {
    size_t player = 0;
    size_t before = 0;  ///< A row of `answers`.
    size_t after = 0;
  };

  Design(const Population& population, const Players& players, const Answers& model);

  /// Drawn from the population. They are the first rows of `bins` and `answers`.
  SyntheticRows background;
  /// Hybrids follow them up to this row: each has the cells of two background rows, as the rows of
  /// coalitions do. The rest are the rows of the probes.
  size_t hybrids_end = 0;
  std::vector<Probe> probes;
  Grid<std::uint8_t> bins;  ///< By feature and row. Every text is in bin 0.
  Grid<double> answers;     ///< By row and output.
};

}  // namespace granulearn::shapley
