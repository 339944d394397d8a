// All that is reported about one set of predictions.
#pragma once

#include <vector>

#include "eval/scores/metrics.hpp"
#include "eval/scores/ranking.hpp"

namespace granulearn {

struct ClassEvaluation {
  OperatingPoint predicted;  ///< Of the rows for which this class is the likeliest.
  Ranking ranking;           ///< Without its influences.
};

struct Evaluation {
  TargetKind kind = TargetKind::kClass;
  Scores scores;
  size_t headline = 0;  ///< See `Scorer`.
  size_t rows = 0;
  size_t skipped = 0;  ///< The table's rows that have no target.

  // The rest is empty for a number target.
  Value::List classes;
  size_t rarest = 0;
  Grid<double> confusion;  ///< By actual class, then predicted.
  std::vector<ClassEvaluation> per_class;
};

[[nodiscard]] Task<Evaluation> evaluation_of(const Outcomes& outcomes, const Truth& truth);

}  // namespace granulearn
