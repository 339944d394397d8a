// What becomes of a column: which inputs it gives a model, or why it gives none. A fit asks once,
// about all its rows; a stream asks again and again, about a sample.
#pragma once

#include <vector>

#include "base/inputs.hpp"
#include "data/schema/association.hpp"
#include "data/schema/left_out.hpp"
#include "data/table.hpp"

namespace granulearn {

struct Verdict {
  Flaw flaw = Flaw::kNone;
  /// The inputs that the column gives if it is used, flawed or not. Labels that are made of words
  /// give two: a category, and a text for what is like them.
  std::vector<InputKind> kinds;
};

/// For a typed column. `outcomes` are of its rows.
[[nodiscard]] Verdict judge(const Column& column, const Outcomes& outcomes, const Setting& setting);

}  // namespace granulearn
