// Fits a pair's table by boosting: each step cuts the table once across and once down, and moves
// the four rectangles by a share of their Newton steps. The steps read the table's sums alone, so
// the rows are read once for all of them. The search for the cut is FAST of Lou and others (2013).
#pragma once

#include "global/curve.hpp"

namespace granulearn::global {

struct Boosting {
  size_t outputs = 1;
  float ridge = 0;        ///< Added to each rectangle's curvature.
  float least_gain = 0;   ///< Of sum(g^2 / (h + ridge)) over the four rectangles.
  float longest = 0;      ///< The most that all steps together may move a cell.
  size_t most_steps = 0;  ///< For each output. With 0, the gain is only measured.
};

struct Boosted {
  Table change;    ///< Empty if no step was worth taking.
  float gain = 0;  ///< Of the best step that is left.
};

/// `sums` are the derivatives by cell of the two curves' bands.
[[nodiscard]] Boosted boost_rectangles(const Curve& first, const Curve& second, const Table& sums,
                                       const Boosting& boosting);

}  // namespace granulearn::global
