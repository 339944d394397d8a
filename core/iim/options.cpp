#include "iim/options.hpp"

#include "base/error.hpp"

namespace granulearn::iim {

Fields Options::fields() {
  using std::string_view;
  static constexpr auto kGlobals = std::to_array<string_view>({"none", "linear", "quadratic"});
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
                field("ridge", ridge, {.high = 1e12})};
}

Options resolved(Options options, size_t rows) {
  const bool paper = options.preset == Preset::kPaper;
  const Global global = options.global.value_or(Global::kQuadratic);
  const Local local = options.local.value_or(Local::kAnfn);
  options.global = global;
  options.local = local;
  if (local == Local::kNone) {
    options.grow = false;
    return options;
  }

  Training training = Training::kLse;
  if (local == Local::kAnfn) training = paper ? Training::kHybrid : Training::kBackprop;
  training = options.training.value_or(training);
  options.training = training;
  options.grow = local == Local::kAnfn && training == Training::kBackprop &&
                 options.grow.value_or(!paper && !options.clusters);

  // Section 4.1 has 4 x 2 for IANFN, 3 x 3 for IRBFN over QR, and 6 x 6 for the rest.
  size_t contexts = local == Local::kRbf && global == Global::kQuadratic ? 3 : 6;
  size_t clusters = contexts;
  if (local == Local::kAnfn) {
    contexts = 4;
    clusters = paper || rows < 100 ? 2 : 4;
  }
  options.contexts = contexts = options.contexts.value_or(contexts);
  options.clusters = clusters = options.clusters.value_or(clusters);
  constexpr size_t kMostRules = 512;
  if (contexts * clusters > kMostRules) {
    fail(Code::kInvalidOption, {"Options \"contexts\" and \"clusters\" ask for ",
                                contexts * clusters, " rules. The limit is ", kMostRules, "."});
  }
  return options;
}

}  // namespace granulearn::iim
