// A text column of the training rows, cut into tokens once.
#pragma once

#include <vector>

#include "base/task.hpp"
#include "global/problem.hpp"
#include "global/words.hpp"

namespace granulearn::global {

struct Corpus {
  struct Text {
    std::array<std::uint32_t, 3> bounds{};  ///< Of its words and its pieces in `tokens`.
    std::array<float, 2> norms{};
    float squared_length = 0;
  };

  Words words;  ///< With weights of zero.
  std::vector<std::uint32_t> tokens;
  std::vector<Text> texts;
  std::vector<std::uint32_t> text_of;  ///< By row. Equal cells may share one.

  /// What `words.bag` gives for the row's text.
  [[nodiscard]] Bag bag(const Text& text) const;
};

/// It reads no target, so the folds can share it.
Task<Corpus> read_corpus(const Inputs& inputs, size_t column, size_t width);

}  // namespace granulearn::global
