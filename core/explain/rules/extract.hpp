// Boils a classifier down to a decision list: R. L. Rivest (1987), "Learning decision lists",
// Machine Learning 2(3).
#pragma once

#include <cstdint>
#include <vector>

#include "explain/rules/evidence.hpp"
#include "explain/rules/rule.hpp"

namespace granulearn::rules {

struct Extract {
  enum class Basis : std::uint8_t { kEstimate, kData, kTest };

  std::vector<Rule> rules;  ///< The last is the default.
  /// Those that the rules ask about. A condition's input counts on from the features to these.
  std::vector<Word> words;
  std::vector<size_t> rare;        ///< The classes whose rules mark risky rows: see `Evidence`.
  double agreement = 0;            ///< How often the list gives the model's answer.
  Basis basis = Basis::kEstimate;  ///< What that, and each rule's figures, were counted on.
  size_t compared = 0;             ///< The rows on which agreement was counted.
};

/// The list is fitted to `data` as well as to the model, and measured on `test`, or else on `data`.
/// Either may have no rows.
[[nodiscard]] Extract extract(const Classifier& model, const Examples& data, const Examples& test,
                              Options options);

}  // namespace granulearn::rules
