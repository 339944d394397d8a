#include "global/fit/corpus.hpp"

#include <cmath>
#include <utility>

#include "numeric/statistics.hpp"

namespace granulearn::global {
namespace {

/// Every token of a column, also the rare ones.
struct Census {
  Dictionary known;
  std::vector<std::uint32_t> hashes;
  std::vector<double> counts;
  Strings spellings;  ///< By token; empty for all but words.

  std::uint32_t add(const Token& token, const Tokenizer& tokenizer) {
    const auto code = static_cast<std::uint32_t>(known.add(key_of(token.hash)));
    if (code == hashes.size()) {
      hashes.push_back(token.hash);
      counts.push_back(0);
      spellings.push_back(token.kind == Token::Kind::kWord ? tokenizer.word(token.word) : "");
    }
    return code;
  }
};

/// Gives `words` the commonest tokens. Returns each counted token's code in it, or `kNoCode`.
std::vector<std::int32_t> choose_tokens(const Census& census, Words& words) {
  std::vector<size_t> common;
  std::vector<double> counts;
  for (size_t i = 0; i < census.counts.size(); ++i) {
    if (census.counts[i] < Words::kFewestRows) continue;
    common.push_back(i);
    counts.push_back(census.counts[i]);
  }
  // In this order the busiest weights lie together, and no row's words stand in their own order.
  std::vector<std::int32_t> codes(census.counts.size(), kNoCode);
  for (const size_t place : descending_order_of(counts)) {
    if (words.tokens.size() == words.capacity()) break;
    const size_t i = common[place];
    const auto count = static_cast<std::uint32_t>(counts[place]);
    codes[i] = static_cast<std::int32_t>(words.add_token(census.hashes[i], count));
    if (!census.spellings[i].empty()) words.spelled.push_back(census.spellings[i]);
  }
  return codes;
}

}  // namespace

Bag Corpus::bag(const Text& text) const {
  const std::uint32_t* all = tokens.data();
  const auto& [start, middle, end] = text.bounds;
  return {{{{all + start, all + middle}, {all + middle, all + end}}}, text.norms};
}

Task<Corpus> read_corpus(const Inputs& inputs, size_t column, size_t width) {
  Corpus corpus{.words = {.column = column, .rows = inputs.rows(), .weights = Table(0, width)}};
  corpus.words.typical.resize(width);
  std::vector<std::uint32_t>& tokens = corpus.tokens;
  Census census;
  Dictionary distinct_texts;
  TextWorkspace workspace;
  for (size_t i = 0; i < inputs.rows(); ++i) {
    const std::string_view cell = inputs.row(i).text(column).substr(0, Tokenizer::kLongest);
    corpus.text_of.push_back(distinct_texts.add(cell));
    if (corpus.text_of.back() == corpus.texts.size()) {
      const std::vector<Token>& found = workspace.distinct_tokens(cell);
      Corpus::Text& text = corpus.texts.emplace_back();
      text.bounds[0] = tokens.size();
      for (const Bag::Part part : {Bag::kWords, Bag::kPieces}) {
        for (const Token& token : found) {
          if (part_of(token) == part) tokens.push_back(census.add(token, workspace.tokenizer));
        }
        text.bounds[part + 1] = tokens.size();
      }
    }
    const auto& bounds = corpus.texts[corpus.text_of.back()].bounds;
    for (size_t at = bounds[0]; at < bounds[2]; ++at) ++census.counts[tokens[at]];
    if (i % 32 == 0) co_await Progress{0.8 * share_of(i, inputs.rows())};
  }

  const std::vector<std::int32_t> codes = choose_tokens(census, corpus.words);
  const float unknown = corpus.words.squared_idf(Words::kFewestRows - 1);
  std::uint32_t kept = 0;
  for (size_t t = 0; t < corpus.texts.size(); ++t) {
    Corpus::Text& text = corpus.texts[t];
    const auto counted = std::exchange(text.bounds, {kept});
    for (size_t part = 0; part < 2; ++part) {
      float length = 0;
      for (size_t at = counted[part]; at < counted[part + 1]; ++at) {
        const std::int32_t code = codes[tokens[at]];
        length += code == kNoCode ? unknown : corpus.words.squared_idfs[code];
        if (code != kNoCode) tokens[kept++] = code;
      }
      text.bounds[part + 1] = kept;
      text.norms[part] = length > 0 ? 1 / std::sqrt(length) : 0;
    }
    text.squared_length = corpus.words.squared_length(corpus.bag(text));
    if (t % 256 == 0) co_await Progress{0.8 + (0.2 * share_of(t, corpus.texts.size()))};
  }
  tokens.resize(kept);
  co_return corpus;
}

}  // namespace granulearn::global
