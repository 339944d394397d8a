// The term over a text column: a linear model of its tokens, weighted by TF-IDF.
//
// G. Salton and C. Buckley (1988), "Term-weighting approaches in automatic text retrieval",
// Information Processing and Management 24(5).
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/inputs.hpp"
#include "base/strings.hpp"
#include "global/table.hpp"
#include "prep/tokens.hpp"

namespace granulearn::global {

/// The known tokens of one text, each once. A token's input is its inverse document frequency, and
/// words and pieces are each scaled to length 1, so that the many pieces do not drown the words.
struct Bag {
  enum Part : std::uint8_t { kWords, kPieces };

  std::array<std::span<const std::uint32_t>, 2> tokens;
  std::array<float, 2> norms{};  ///< One over each part's length.

  /// Adds its score to `sums`.
  void add_score(const Table& weights, float* sums) const;
  /// Moves the weights along its inputs, so that its score moves by `change` times their squared
  /// length.
  void move(Table& weights, const float* squared_idfs, const float* change) const;
};

/// Reuse one, and reading texts stops allocating.
struct TextWorkspace {
  Tokenizer tokenizer;
  std::vector<Token> distinct;
  std::vector<std::uint32_t> seen;  ///< An open-addressed set of hashes.
  std::array<std::vector<std::uint32_t>, 2> tokens;

  /// The text's tokens, without repeats.
  const std::vector<Token>& distinct_tokens(std::string_view text);
};

[[nodiscard]] inline Bag::Part part_of(const Token& token) {
  return token.kind == Token::Kind::kPiece ? Bag::kPieces : Bag::kWords;
}

/// A token's hash, as the key that a `Dictionary` knows it by.
[[nodiscard]] inline std::string_view key_of(const std::uint32_t& hash) {
  return {reinterpret_cast<const char*>(&hash), sizeof hash};
}

struct Words {
  /// A token of fewer rows is neither learned by a fit nor published.
  static constexpr std::uint32_t kFewestRows = 3;

  size_t column = 0;
  size_t rows = 0;      ///< Those that the inverse document frequencies are of.
  size_t observed = 0;  ///< Rows learned one by one since.
  Dictionary tokens;
  std::vector<std::uint32_t> counts;  ///< By token: the rows that hold it.
  std::vector<float> squared_idfs;    ///< By token; follows from `rows` and `counts`.
  /// By token. The inverse document frequency is folded in, so a score is a sum of rows.
  Table weights;
  std::vector<float> typical;  ///< The mean score of the training rows, one table row wide.
  Strings spelled;             ///< The words of at least `kFewestRows` rows.

  /// A stream's older rows may end before the column.
  [[nodiscard]] std::string_view text(Row row) const {
    return column < row.size() ? row.text(column) : "";
  }
  /// idf^2, where idf = 1 + ln((1 + rows) / (1 + count)).
  [[nodiscard]] float squared_idf(std::uint32_t count) const;
  /// The most tokens that there may be, which bounds the memory of the weights.
  [[nodiscard]] size_t capacity() const;
  /// With weights of zero.
  std::uint32_t add_token(std::uint32_t hash, std::uint32_t count);

  /// It lasts until `workspace` is used again.
  [[nodiscard]] Bag bag(std::string_view text, TextWorkspace& workspace) const;
  /// The squared length of the bag's inputs: at most 2, and less if some tokens are unknown.
  [[nodiscard]] float squared_length(const Bag& bag) const;

  /// Counts the tokens of one more row, and adds those that are new.
  void observe(std::string_view text, TextWorkspace& workspace);
  /// Forgets the tokens of fewer than `kFewestRows` rows.
  void drop_rare_tokens();

  void persist(Archive& archive);
};

}  // namespace granulearn::global
