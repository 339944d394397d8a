// Which words of a text moved an answer, and where they are.
#pragma once

#include "explain/explainer.hpp"

namespace granulearn {

/// For row `i`, by text column: its strongest words as `{word, start, end, amount}`. Places are in
/// UTF-16 code units, as JavaScript counts. Null if the model has no text column.
[[nodiscard]] Value word_parts(const Model& model, const Inputs& inputs,
                               const Contributions& contributions, size_t i);

}  // namespace granulearn
