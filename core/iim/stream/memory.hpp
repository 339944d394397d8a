// The rows that a stream refits on.
#pragma once

#include <optional>
#include <vector>

#include "base/inputs.hpp"
#include "base/random.hpp"
#include "iim/iim.hpp"

namespace granulearn::iim {

struct Example {
  std::vector<double> cells;  ///< Those of columns that came later are missing.
  Strings texts;
  double target = 0;
  double arrival = 0;    ///< The rows learned before it; 0 for those of a fit.
  bool made_up = false;  ///< By `rehearse`.

  [[nodiscard]] Row row() const { return {cells, &texts}; }
  void persist(Archive& archive) { archive(cells, texts, target, arrival, made_up); }
};

/// Copies the first `kinds.size()` cells.
[[nodiscard]] Example example_of(std::span<const InputKind> kinds, Row row, double target,
                                 double arrival);

/// The rows that a memory holds. Once it is full, each new row takes the place of a random one, so
/// a row is still there after `capacity * ln 2` more with a chance of one half.
[[nodiscard]] size_t memory_capacity(size_t columns, std::optional<double> half_life);

/// Made-up rows for a model that has none, with its own answers as their targets, so that a refit
/// keeps what it knew. Each cell is drawn by itself, and a text is a few of the words it knows.
///
/// A. Robins (1995), "Catastrophic forgetting, rehearsal and pseudorehearsal", Connection Science
/// 7(2).
[[nodiscard]] Example rehearse(const Iim& model, size_t columns, Random& random);

}  // namespace granulearn::iim
