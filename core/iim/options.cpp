#include "iim/options.hpp"

namespace granulearn::iim {

Fields Options::fields() {
  using std::string_view;
  static constexpr auto kGlobals =
      std::to_array<string_view>({"none", "linear", "quadratic", "additive"});
  static constexpr auto kLocals = std::to_array<string_view>({"none", "linguistic", "rbf", "anfn"});
  static constexpr auto kTrainings = std::to_array<string_view>({"lse", "backprop", "hybrid"});
  return LearnerOptions::fields() +
         Fields{choice("global", global, kGlobals),
                choice("local", local, kLocals),
                choice("training", training, kTrainings),
                field("contexts", contexts, {.low = 1, .high = 32}),
                field("clusters", clusters, {.low = 1, .high = 64}),
                field("grow", grow),
                field("fuzzifier", fuzzifier, {.low = 1, .high = 10, .open_low = true}),
                field("ridge", ridge, {.high = 1e12}),
                field("halfLife", half_life, {.low = 1, .high = 1e12}),
                choice("without", without, kStageNames)};
}

}  // namespace granulearn::iim
