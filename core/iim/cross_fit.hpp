// What follows the polynomial, fold by fold: the additive stage, and steps 2 to 4 of Section 2.3.
#pragma once

#include "iim/iim.hpp"
#include "iim/intervals/calibration.hpp"
#include "iim/polynomial/global_fit.hpp"

namespace granulearn::iim {

struct CrossFit {
  std::vector<HeldRow> held;      ///< Their errors are not filled in.
  std::vector<double> globals;    ///< Their scores without the local part.
  std::vector<double> relevance;  ///< By feature.
};

/// Gives `model` its additive stage and its granules: the mean of the folds' where they are grown,
/// and else one network that has learned from all the rows. `dates` is empty, or those of a time
/// series by row.
Task<CrossFit> cross_fit(const Inputs& inputs, const Encoding& encoding, const GlobalFit& global,
                         std::span<const double> dates, const Plan& plan, Iim& model);

}  // namespace granulearn::iim
