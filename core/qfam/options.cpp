#include "qfam/options.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace granulearn::qfam {
namespace {

constexpr auto kStageNames =
    std::to_array<std::string_view>({"curves", "pairs", "words", "calendar", "relevance", "sizing",
                                     "merging", "calibration", "shortMemory"});
/// In the same order.
constexpr std::array<bool Plan::*, kStageNames.size()> kStages = {
    &Plan::curves, &Plan::pairs,   &Plan::words,       &Plan::calendar,    &Plan::relevance,
    &Plan::sizing, &Plan::merging, &Plan::calibration, &Plan::short_memory};

}  // namespace

Fields Options::fields() {
  constexpr Range kUnit{.high = 1};
  static constexpr auto kGlobals = std::to_array<std::string_view>({"additive", "none"});
  return LearnerOptions::fields() +
         Fields{field("vigilance", vigilance, kUnit),
                field("choice", choice, {.high = 1000, .open_low = true}),
                field("learningRate", learning_rate, {.high = 1, .open_low = true}),
                field("qRate", q_rate, kUnit),
                field("discount", discount, kUnit),
                field("choiceWeight", choice_weight, kUnit),
                field("members", members, {.low = 1, .high = 256}),
                field("maxNodes", max_nodes, {.low = 2, .high = 10'000'000}),
                field("shuffle", shuffle),
                granulearn::choice("global", global, kGlobals),
                field("halfLife", half_life, {.low = 1, .high = 1e15}),
                granulearn::choice("without", without, kStageNames)};
}

Plan plan_of(const Options& options) {
  const bool automatic = options.preset == Preset::kAuto;
  Plan plan{.fitted_axes = automatic, .soft_vote = automatic, .renewal = automatic};
  for (size_t k = 0; k < kStages.size(); ++k) {
    plan.*kStages[k] = automatic && std::ranges::count(options.without, kStageNames[k]) == 0;
  }
  if (options.global == Global::kNone) plan.curves = plan.pairs = plan.words = false;
  return plan;
}

void check(const Options& options) {
  if (options.preset == Preset::kAuto ||
      (options.global != Global::kAdditive && !options.half_life))
    return;
  const std::string option = options.half_life ? "halfLife" : "global";
  fail(Code::kInvalidOption,
       {"The published method has no ", options.half_life ? "half-life." : "global stage."},
       {.option = option,
        .advice = concat({"Leave out ", in_quotes(option), ", or use the preset \"auto\"."})});
}

}  // namespace granulearn::qfam
