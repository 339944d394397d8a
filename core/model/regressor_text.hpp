// IIM's inputs, polynomial and rules in the user's words.
#pragma once

#include <string>

#include "data/schema/schema.hpp"
#include "iim/iim.hpp"

namespace granulearn {

class Wording {
 public:
  Wording(const Schema& schema, const iim::Iim& model) : schema_(schema), model_(model) {}

  /// A value of the target, without the digits that do not matter.
  [[nodiscard]] double target(double value) const;
  /// Such as `weight`, `ln(age + 1)` or `[origin is Japan]`.
  [[nodiscard]] std::string input(const iim::Feature& feature) const;
  /// The polynomial's constant, as `polynomial` writes it.
  [[nodiscard]] double constant() const;
  [[nodiscard]] std::string polynomial() const;

  /// The few conditions that best set a rule's training rows apart from the rest.
  /// With a `row`, only those that it meets; there may be none.
  [[nodiscard]] std::string premise(const iim::RuleSet& set, size_t rule, Row row = {}) const;
  [[nodiscard]] std::string premise(const iim::Box& box, Row row = {}) const;
  /// The cells in the middle of those rows, by column.
  [[nodiscard]] Value centre(const iim::RuleSet& set, size_t rule) const;

  [[nodiscard]] std::string rule(const iim::RuleSet& set, size_t rule) const;
  [[nodiscard]] std::string rule(const iim::Box& box) const;

 private:
  /// The cell that has this standard value, without the digits below `within`.
  [[nodiscard]] double quantity_at(const iim::Feature& feature, double standard,
                                   double within) const;
  /// The cell for which `feature` has about this standard value, as closely as `within`; null if
  /// the value does not point to one.
  [[nodiscard]] Value cell_at(const iim::Feature& feature, double standard, double within) const;
  /// ` * (weight - 2970)`. It turns `coefficient` from standard units into those of the text.
  [[nodiscard]] std::string factor(const iim::Feature& feature, double standard,
                                   double& coefficient) const;
  // Each of these is empty if there is nothing to say, or if `row` does not meet it.
  [[nodiscard]] std::string flag_condition(const iim::Feature& feature, bool on, Row row) const;
  [[nodiscard]] std::string condition(const iim::Feature& feature, double middle, double spread,
                                      Row row) const;
  [[nodiscard]] std::string condition(const iim::Side& side, Row row) const;
  /// ` (negative error, 5% of rows)`.
  [[nodiscard]] std::string remark(size_t context, double share) const;

  const Schema& schema_;
  const iim::Iim& model_;
};

}  // namespace granulearn
