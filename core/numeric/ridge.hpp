// Ridge regression: A. E. Hoerl and R. W. Kennard (1970), "Ridge regression: biased estimation for
// nonorthogonal problems", Technometrics 12(1).
//
// Plain least squares explodes on one-hot columns, collinear terms and rules
// that barely fire, so every solve is a ridge solve.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/task.hpp"

namespace granulearn {

/// A design matrix, made a row at a time so that a long table is never held in this form.
struct Design {
  size_t terms = 0;
  std::function<void(size_t row, std::span<double> out)> fill;
};

struct RidgeFit {
  std::vector<double> weights;
  double strength = 0;
  double error = 0;  ///< The mean squared leave-one-out error.
};

/// Minimises the squared error plus `strength` times the squared weights. Without a strength, it
/// takes the one with the least leave-one-out error. That error is measured on the first rows of
/// a long table, so they must be in random order; with a strength, only if `judged`.
Task<RidgeFit> fit_ridge(const Design& design, std::span<const float> targets,
                         std::optional<double> strength, bool judged = false);

}  // namespace granulearn
