// A text as a bag of tokens: its words, pairs of neighbouring words, pieces of words, and the
// whole.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace granulearn {

struct Token {
  enum class Kind : std::uint8_t { kWord, kPair, kPiece, kWhole };

  std::uint32_t hash = 0;  ///< Of its kind and its text; the same on every platform, and never 0.
  std::uint32_t word = 0;  ///< The word that it comes from; of a pair, the second.
  Kind kind = Kind::kWord;
};

/// Case and variant forms are folded. A word is a run of letters and digits; in scripts that are
/// written without spaces it is one character, and the pairs then stand for their words. Pieces are
/// runs of 3 and 4 characters of a word with a space on each side, so "Shell 587" is like "Shell",
/// and a misspelt word like the right one. Reuse one of these, and it stops allocating.
class Tokenizer {
 public:
  /// Only so many bytes of a text are read.
  static constexpr size_t kLongest = 16'384;

  /// In order, with repeats. They, and the words, last until the next call.
  const std::vector<Token>& split(std::string_view text);

  [[nodiscard]] size_t word_count() const { return words_.size(); }
  /// Folded.
  [[nodiscard]] std::string_view word(size_t index) const { return words_[index]; }

 private:
  void find_words();
  void add_pieces(std::uint32_t word);

  std::string folded_;
  std::vector<std::string_view> words_;
  std::vector<Token> tokens_;
};

}  // namespace granulearn
