// The local part under `grow`: broad rule sets over all the relevant features, narrow ones over the
// few features where errors still show a pattern, and crisp boxes for what is too sharp for either.
#pragma once

#include "iim/growth/box_growth.hpp"
#include "iim/iim.hpp"
#include "iim/plan.hpp"
#include "iim/rules/seeding.hpp"

namespace granulearn::iim {

struct Granules {
  RuleSets sets;
  std::vector<Box> boxes;
  Report::Stop stop = Report::Stop::kNoGain;
};

/// What growing the granules of one fold has to go by.
struct Growth {
  const Plan* plan = nullptr;
  const BinnedRows* rows = nullptr;
  const Features* features = nullptr;
  std::span<const double> relevance;
  double work = 0;  ///< The budget, in the units of `work_per_row`.
  size_t most_boxes = 0;
};

/// The validation rows say which granules to keep and when to stop. The scores of `objective` gain
/// the granules as they were before the rules of a large table learn from its held-out rows too.
Task<Granules> grow_granules(Objective& objective, const Growth& growth, Random& random);

}  // namespace granulearn::iim
