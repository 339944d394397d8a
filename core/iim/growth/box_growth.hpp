// Adding boxes one at a time, each against the errors that the earlier ones leave.
//
// K. Dembczynski, W. Kotlowski and R. Slowinski (2008), "Solving regression by learning an ensemble
// of decision rules", ICAISC.
#pragma once

#include "base/random.hpp"
#include "iim/growth/binned_rows.hpp"
#include "iim/growth/boxes.hpp"
#include "iim/objective.hpp"

namespace granulearn::iim {

struct BoxBudget {
  size_t boxes = 0;
  double work = 0;  ///< In cells read.
  float rate = 1;   ///< The share of its Newton step that a box concludes.
};

struct GrownBoxes {
  std::vector<Box> boxes;
  bool exhausted = false;  ///< The validation rows were still gaining at the end.
};

/// Keeps as many boxes as the validation rows gain from, and adds them to the scores of all rows.
Task<GrownBoxes> grow_boxes(Objective& objective, const BinnedRows& rows,
                            std::vector<size_t> inputs, BoxBudget budget, Random& random);

/// Under a link, the mean of several folds' scores falls short for a small group of far larger
/// targets, which only some folds were led to. So the strongest boxes take a Newton step on the
/// first `rows`, wherever their errors clearly lean one way.
void mend_strongest(std::vector<Box>& boxes, size_t rows, Objective& objective);

/// Adds `box` to `boxes`, or its conclusion to one with the same sides.
void merge_into(std::vector<Box>& boxes, Box box);

}  // namespace granulearn::iim
