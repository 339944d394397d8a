// Rules as a person reads them. The text says all that a rule does.
#pragma once

#include <string>

#include "data/schema/schema.hpp"
#include "explain/rules/extract.hpp"

namespace granulearn {

/// `2 < width <= 5`, `island is not Dream`, `(age > 30 or missing)`, `note contains "refund"`
[[nodiscard]] std::string condition_text(const rules::Condition& condition,
                                         const rules::Extract& list, const Schema& schema);

/// `if petal_length <= 2.4 then setosa (50 rows, 100%)`
[[nodiscard]] std::string rule_text(const rules::Rule& rule, const rules::Extract& list,
                                    const Schema& schema);

/// A line for each rule, then how to read them and how far they agree with the model.
[[nodiscard]] std::string list_text(const rules::Extract& list, const Schema& schema);

}  // namespace granulearn
