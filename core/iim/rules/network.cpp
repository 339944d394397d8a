#include "iim/rules/network.hpp"

#include "iim/rules/training.hpp"
#include "iim/tuning.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// Step 4: each rule concludes its context. Strengths sum to 1, so a bias that makes the mean
/// error 0 can be added to every conclusion.
Task<> conclude_contexts(RuleSet& set, const Objective& objective, const Contexts& contexts) {
  const std::span<float> offsets = set.parameters.row(set.offset_row()).first(set.size());
  for (size_t r = 0; r < set.size(); ++r)
    offsets[r] = static_cast<float>(contexts.mode(set.summaries[r].context));
  std::vector<float> outputs(objective.scores.size());
  co_await add_outputs({&set, 1}, *objective.x, objective.training, outputs);
  double sum = 0;
  for (const size_t row : objective.training) sum += objective.error(row, outputs[row]);
  for (float& offset : offsets)
    offset += static_cast<float>(sum / static_cast<double>(objective.training.size()));
}

/// The paper gives no rule for stopping, so a seventh of the rows is held out to find one.
Task<> train_by_gradient(RuleSet& set, Objective objective, Random& random) {
  std::vector<size_t>& rows = objective.training;
  const size_t held = std::min((rows.size() + 5) / 7, 2 * kMostHeldRows);
  objective.validation.assign(rows.begin(), rows.begin() + held);
  rows.erase(rows.begin(), rows.begin() + held);
  const size_t steps = std::clamp<size_t>(2 * rows.size(), 400, 4000);
  co_await back_propagate({&set, 1}, objective,
                          {.steps = steps,
                           .premises = kNetwork.premises,
                           .conclusions = kNetwork.conclusions,
                           .checks = kNetwork.checks},
                          random);
}

/// Least squares on the conclusions and gradient steps on the premises take turns, while the
/// leave-one-out error falls. This is the hybrid rule of J.-S. R. Jang (1993), "ANFIS:
/// adaptive-network-based fuzzy inference system", IEEE Transactions on Systems, Man, and
/// Cybernetics 23(3).
Task<> train_by_turns(RuleSet& set, Objective objective, std::optional<double> ridge,
                      Random& random) {
  objective.validation.clear();
  double least =
      co_await solve_conclusions(set, objective, ridge).during(0, share_of(1, kHybridRounds));
  for (size_t round = 1; round < kHybridRounds; ++round) {
    RuleSet next = set;
    co_await back_propagate({&next, 1}, objective,
                            {.steps = 16, .batch = 128, .premises = kNetwork.premises}, random)
        .during(0, 0);
    const double error =
        co_await solve_conclusions(next, objective, ridge)
            .during(share_of(round, kHybridRounds), share_of(round + 1, kHybridRounds));
    if (error >= least) break;
    least = error;
    set = std::move(next);
  }
}

}  // namespace

Task<RuleSet> fit_network(const Objective& objective, const Subspace& subspace,
                          const Contexts& contexts, const Plan& plan, Random& random) {
  const Options& options = plan.options;
  const Local kind = options.local.value_or(Local::kAnfn);
  // Steps 2 and 3.
  const Seeding seeding{.kind = kind,
                        .contexts = contexts.size(),
                        .clustering = {.clusters = plan.clusters(), .fuzzifier = options.fuzzifier},
                        .rows = kMostClusteredRows,
                        .sharpness = kind == Local::kRbf ? kRbfSharpness : kAnfnSharpness};
  RuleSet set = co_await seed_rules(objective, subspace, seeding, random).during(0, 0.3);
  if (kind == Local::kLinguistic) {
    co_await conclude_contexts(set, objective, contexts).during(0.3, 1);
  } else if (options.training == Training::kBackprop) {
    co_await train_by_gradient(set, objective, random).during(0.3, 1);
  } else if (options.training == Training::kHybrid) {
    co_await train_by_turns(set, objective, options.ridge, random).during(0.3, 1);
  } else {
    co_await solve_conclusions(set, objective, options.ridge).during(0.3, 1);
  }
  co_return set;
}

}  // namespace granulearn::iim
