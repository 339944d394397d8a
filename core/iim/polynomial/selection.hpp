// Choosing the polynomial's terms, and fitting their weights.
#pragma once

#include <optional>
#include <span>

#include "base/task.hpp"
#include "iim/inputs/feature.hpp"
#include "iim/objective.hpp"
#include "iim/plan.hpp"
#include "iim/polynomial/polynomial.hpp"

namespace granulearn::iim {

struct PolynomialFit {
  Polynomial polynomial;
  double ridge = 0;
  double error = 0;  ///< The mean squared leave-one-out error.
};

/// By least squares on the first rows of `x`, one for each of `targets`. The paper takes every term
/// while there are few enough. With `plan.select_terms`, forward selection from no terms and from
/// the linear ones competes with that on leave-one-out error. A `quick` search only selects from no
/// terms, which is enough to compare two encodings.
Task<PolynomialFit> choose_polynomial(const Grid<float>& x, std::span<const float> targets,
                                      const Features& features, const Plan& plan,
                                      bool quick = false);

/// What a polynomial is fitted to: the row's target on the link's scale, less its score so far.
[[nodiscard]] float linear_target(const Objective& objective, size_t row);

/// New weights for `terms`, from the chosen rows, to be added to `objective.scores`.
Task<Polynomial> refit(const Objective& objective, std::span<const size_t> chosen,
                       std::vector<Term> terms, std::optional<double> ridge);

/// Adds the polynomial to the score of every row.
Task<> add_scores(const Polynomial& polynomial, Objective& objective);

}  // namespace granulearn::iim
