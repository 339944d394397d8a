// Where rules start: contexts over the errors, and clusters of the rows in each (Steps 2 and 3).
#pragma once

#include <vector>

#include "iim/objective.hpp"
#include "iim/rules/cfcm.hpp"
#include "iim/rules/rule_set.hpp"

namespace granulearn::iim {

/// The features that a rule set looks at, and what each counts for in distances.
struct Subspace {
  std::vector<size_t> inputs;
  std::vector<float> weights;
};

struct Seeding {
  Local kind = Local::kAnfn;
  size_t contexts = 0;
  Clustering clustering;
  size_t rows = 0;         ///< At most this many are clustered.
  double sharpness = 1;    ///< At 1, a rule falls to 1/e at its cluster's typical radius.
  bool one_width = false;  ///< Every rule takes the mean radius.
};

/// A rule on each cluster centre, concluding nothing yet.
Task<RuleSet> seed_rules(const Objective& objective, const Subspace& subspace, Seeding how,
                         Random& random);

}  // namespace granulearn::iim
