// Conditions on a text: each word that a list asks about is one more column, of 0 or 1.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/inputs.hpp"

namespace granulearn::rules {

struct Word {
  size_t feature = 0;
  std::string text;  ///< Folded.

  void persist(Archive& archive) { archive(feature, text); }
};

/// Whether a folded text has the word with no digit, and no Latin, Greek or Cyrillic letter, on
/// either side. A word of another script may be anywhere. This is simple enough for SQL to do the
/// same: see wasm/src/rule-code.ts.
[[nodiscard]] bool has_word(std::string_view text, std::string_view word);

/// The cells, followed by a column for each word. A missing text has no words.
[[nodiscard]] Grid<double> with_words(const Inputs& inputs, std::span<const Word> words);

/// Rows with the class of each.
struct LabelledTexts {
  const Inputs* inputs;
  std::span<const size_t> labels;
};

/// The words that say most about a class, of those that are in at least three rows.
[[nodiscard]] std::vector<Word> telling_words(std::span<const LabelledTexts> sources,
                                              size_t classes);

}  // namespace granulearn::rules
