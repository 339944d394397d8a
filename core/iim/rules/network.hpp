// The local part as published: one set of p * c rules (Sections 2.3, 3.1 and 3.2).
#pragma once

#include "iim/plan.hpp"
#include "iim/rules/contexts.hpp"
#include "iim/rules/seeding.hpp"

namespace granulearn::iim {

/// Learns from the training rows of `objective` alone, whose scores are the global model's.
Task<RuleSet> fit_network(const Objective& objective, const Subspace& subspace,
                          const Contexts& contexts, const Plan& plan, Random& random);

}  // namespace granulearn::iim
