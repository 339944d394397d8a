// Which rows each fold learns from, stops on and calibrates intervals on.
#pragma once

#include <span>
#include <vector>

namespace granulearn::iim {

struct Fold {
  std::vector<size_t> training;
  std::vector<size_t> validation;   ///< They say when to stop.
  std::vector<size_t> calibration;  ///< They take no part in making the fold's model.
};

/// For rows in random order, of which the first `distinct` are their own `originals`. Copies follow
/// their original. No row calibrates in two folds. If there are `times`, one for each row, held-out
/// rows are whole stretches of time, so that no model is judged on the neighbours of its own rows.
/// Unless `stopping`, there are no validation rows.
[[nodiscard]] std::vector<Fold> make_folds(std::span<const size_t> originals, size_t distinct,
                                           std::span<const double> times, bool stopping);

}  // namespace granulearn::iim
