// IIM's inputs, polynomial and rules in the user's words.
#pragma once

#include <string>

#include "data/schema/schema.hpp"
#include "iim/iim.hpp"

namespace granulearn {

class Wording {
 public:
  Wording(const Schema& schema, const iim::Learned& model) : schema_(schema), model_(model) {}

  /// A value of the target, without the digits that do not matter.
  [[nodiscard]] double target(double value) const;
  /// Such as `weight`, `ln(age + 1)` or `[origin is Japan]`.
  [[nodiscard]] std::string input(const iim::Feature& feature) const;
  [[nodiscard]] std::string polynomial() const;

  /// The few conditions that best set a rule's training rows apart from the rest.
  [[nodiscard]] std::string premise(const iim::RuleSet& set, size_t rule) const;
  /// The cells in the middle of those rows, by column.
  [[nodiscard]] Value centre(const iim::RuleSet& set, size_t rule) const;

  [[nodiscard]] std::string rule(const iim::RuleSet& set, size_t rule) const;

 private:
  /// The cell for which `feature` has about this standard value, as closely as `within`; null if
  /// the value does not point to one.
  [[nodiscard]] Value cell_at(const iim::Feature& feature, double standard, double within) const;
  /// ` * (weight - 2970)`. It turns `coefficient` from standard units into those of the text.
  [[nodiscard]] std::string factor(const iim::Feature& feature, double standard,
                                   double& coefficient) const;
  /// Empty if there is nothing to say.
  [[nodiscard]] std::string condition(const iim::Feature& feature, double middle,
                                      double spread) const;

  const Schema& schema_;
  const iim::Learned& model_;
};

}  // namespace granulearn
