// Shapley values of a model's answer, from a few dozen of its predictions.
//
// The game is that of S. Lundberg and S.-I. Lee (2017), "A unified approach to interpreting model
// predictions", NeurIPS: a coalition of columns is worth the mean answer for rows that have its
// cells from the row being explained, and the others from a training row. A path turns one
// reference row into that row, column by column in a random order, and a column's value is the mean
// of its steps. Plain sampling needs hundreds of paths, so the work is split in two:
//
// 1. A few paths go through the model. They show by how much the steps of each column differ, for
//    this row, from those of an additive surrogate.
// 2. Many paths go through the surrogate, corrected by that much. These cost next to nothing.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "explain/contributions/references.hpp"

namespace granulearn::shapley {

/// The same row always gets the same values. One of these serves one thread at a time.
class Estimator {
 public:
  /// `population` must have a group.
  Estimator(Population population, Players players, Answers model);

  /// The mean distance of an output from its base, over the population.
  [[nodiscard]] double deviation(size_t output) { return fit_for(output).surrogate.deviation; }

  /// Writes a value for each player, and gives the base. Together they add up to `answer`, which is
  /// the model's for this row and output.
  double explain(Row row, size_t output, double answer, std::span<double> values);

 private:
  struct Fit {
    Surrogate surrogate;
    References references;
  };

  /// A stretch of a path between two rows whose scores are known.
  struct Step {
    size_t reference = 0;
    float expected = 0;  ///< What the surrogate adds to the score.
    float variance = 0;  ///< Of what it misses.
    float weight = 0;    ///< Its reference's, over that variance.
    float miss = 0;      ///< What the model adds beyond that.
    bool last = false;   ///< It arrives at the row itself.
  };

  const Fit& fit_for(size_t output);
  void read_row(Row row, const Fit& fit);
  void add_pairs(Row row, const Fit& fit);
  void plan_paths(Row row, const Fit& fit);
  void walk_model(const Fit& fit, size_t output, float score);
  void regress_misses();
  void walk_surrogate(const Fit& fit, float score, std::span<double> values) const;

  Population population_;
  Players players_;
  Answers model_;
  Design design_;
  std::vector<std::optional<Fit>> fits_;  ///< By output, once it has been asked for.
  Grid<size_t> orders_;                   ///< Of the players. Four references in a row share one.
  Grid<size_t> turns_;                    ///< By order and player: its place in that order.

  // Of the row being explained.
  Grid<float> moves_;               ///< By player and reference: its step in the surrogate.
  std::vector<float> doubts_;       ///< By player: the variance of the mean error in those.
  std::vector<float> corrections_;  ///< By player: an estimate of that error.
  std::vector<std::int32_t> bins_;  ///< By player; -2 unless the cell is exactly the bin's value.
  std::vector<Step> steps_;
  size_t paths_ = 0;
  Grid<std::int32_t> steps_of_;  ///< By player and path; -1 if its cells are the reference's.
  std::vector<double> cells_;    ///< Those of `trials_`, as they are planned.
  Inputs trials_;                ///< The row at the end of each step that is not a path's last.
};

}  // namespace granulearn::shapley
