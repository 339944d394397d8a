#include "qfam/options.hpp"

namespace granulearn::qfam {

Fields Options::fields() {
  constexpr Range kUnit{.high = 1};
  return LearnerOptions::fields() +
         Fields{field("vigilance", vigilance, kUnit),
                field("choice", choice, {.high = 1000, .open_low = true}),
                field("learningRate", learning_rate, {.high = 1, .open_low = true}),
                field("qRate", q_rate, kUnit),
                field("discount", discount, kUnit),
                field("choiceWeight", choice_weight, kUnit),
                field("members", members, {.low = 1, .high = 256}),
                field("maxNodes", max_nodes, {.low = 2, .high = 10'000'000}),
                field("shuffle", shuffle)};
}

}  // namespace granulearn::qfam
