#include "iim/plan.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "iim/tuning.hpp"

namespace granulearn::iim {
namespace {

/// In the order of `kStageNames`.
constexpr std::array<bool Plan::*, kStageNames.size()> kStages = {
    &Plan::logs,  &Plan::fences, &Plan::bounds,      &Plan::link,  &Plan::trend, &Plan::curves,
    &Plan::pairs, &Plan::words,  &Plan::grown_rules, &Plan::boxes, &Plan::spread};

void resolve_rules(Options& options, Global global, Local local, size_t rows) {
  const bool paper = options.preset == Preset::kPaper;
  Training training = Training::kLse;
  if (local == Local::kAnfn) training = paper ? Training::kHybrid : Training::kBackprop;
  training = options.training.value_or(training);
  options.training = training;
  options.grow = local == Local::kAnfn && training == Training::kBackprop &&
                 options.grow.value_or(!paper && !options.clusters);

  // Section 4.1 has 4 x 2 for IANFN, 3 x 3 for IRBFN over QR, and 6 x 6 for the rest.
  size_t contexts = local == Local::kRbf && global >= Global::kQuadratic ? 3 : 6;
  size_t clusters = contexts;
  if (local == Local::kAnfn) {
    contexts = 4;
    clusters = paper || rows < tuning::kRowsForMoreClusters ? 2 : 4;
  }
  options.contexts = contexts = options.contexts.value_or(contexts);
  options.clusters = clusters = options.clusters.value_or(clusters);
  if (contexts * clusters > tuning::kMostRules) {
    fail(Code::kInvalidOption,
         {"Options \"contexts\" and \"clusters\" ask for ", contexts * clusters,
          " rules. The limit is ", tuning::kMostRules, "."},
         {.option = "clusters"});
  }
}

}  // namespace

Plan plan_for(Options options, size_t rows) {
  const bool tuned = options.preset == Preset::kAuto;
  const Global global = options.global.value_or(tuned ? Global::kAdditive : Global::kQuadratic);
  const Local local = options.local.value_or(Local::kAnfn);
  options.global = global;
  options.local = local;
  if (local == Local::kNone) {
    options.grow = false;
  } else {
    resolve_rules(options, global, local, rows);
  }

  const bool grow = options.grow == true;
  const bool additive = global == Global::kAdditive;
  const bool network = local != Local::kNone && !grow;
  // A link needs stages that learn through it, which the paper's least squares do not; and a trend
  // is kept out of a bare polynomial, where a date is a term like any other.
  Plan plan{.options = std::move(options),
            .scale_by_range = !tuned,
            .logs = tuned,
            .fences = tuned && additive,
            .bounds = tuned,
            .link = tuned && (grow || additive) && !network,
            .trend = tuned && global != Global::kNone && (grow || additive),
            .degree = std::min<size_t>(static_cast<size_t>(global), 2),
            .select_terms = tuned,
            .curves = additive,
            .pairs = additive,
            .words = additive,
            .network = network,
            .weigh_inputs = tuned,
            .grown_rules = grow,
            .boxes = tuned && grow,
            .spread = true};
  for (size_t k = 0; k < kStages.size(); ++k) {
    if (std::ranges::count(plan.options.without, kStageNames[k]) > 0) plan.*kStages[k] = false;
  }
  return plan;
}

}  // namespace granulearn::iim
