// Fits the global stage.
//
//     Trainer trainer;
//     co_await trainer.prepare(problem);
//     for (each fold) scores = co_await trainer.fit_fold(held);
//     Additive model = co_await trainer.finish();
#pragma once

#include <memory>
#include <span>

#include "base/task.hpp"
#include "global/additive.hpp"
#include "global/problem.hpp"

namespace granulearn::global {

class Trainer {
 public:
  Trainer();
  ~Trainer();

  /// Cuts the columns into bins and the texts into tokens, once for all folds.
  Task<> prepare(Problem problem);

  /// Learns from the rows that are not `held`, for as long as the held ones gain by it. Gives the
  /// scores of all rows by output, which for the held ones are out-of-fold. Those of classes are
  /// known only up to a constant in each row. `offsets` is empty, or has for each row of a single
  /// output a score from elsewhere that the stage adds to. The result includes them; the finished
  /// model does not. Without held rows, it stops by the evidence alone. `unseen` rows are only
  /// scored.
  Task<Grid<double>> fit_fold(std::span<const size_t> held, std::span<const double> offsets = {},
                              std::span<const size_t> unseen = {});

  /// The mean of the folds so far. A single fold first learns from all rows, if `absorb`.
  Task<Additive> finish(bool absorb = true);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace granulearn::global
