// Boils a QFAM model down to a short list of rules.
#pragma once

#include <span>
#include <vector>

#include "base/options.hpp"
#include "explain/rules/rule.hpp"
#include "qfam/qfam.hpp"

namespace granulearn::rules {

struct Options {
  size_t max_rules = 12;  ///< The default rule is one of them.

  [[nodiscard]] Fields fields() { return {field("maxRules", max_rules, {.low = 1, .high = 1e9})}; }
};

struct Extract {
  std::vector<Rule> rules;  ///< The last is the default.
  double agreement = 0;     ///< How often the list gives the model's answer.
  size_t compared = 0;      ///< The rows of data on which that was counted; 0 for an estimate.
};

/// `model` must have a box. `data` may have no rows; `labels` has one for each, which is `kUnseen`
/// for a class that the model does not know.
[[nodiscard]] Extract extract(const qfam::Qfam& model, const Inputs& data,
                              std::span<const double> labels, const Options& options);

}  // namespace granulearn::rules
