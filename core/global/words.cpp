#include "global/words.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "global/inner_loops.hpp"
#include "global/tuning.hpp"
#include "numeric/exp_log.hpp"

namespace granulearn::global {
namespace {

std::uint32_t hash_of(std::string_view key) {
  std::uint32_t hash = 0;
  std::memcpy(&hash, key.data(), sizeof hash);
  return hash;
}

}  // namespace

const std::vector<Token>& TextWorkspace::distinct_tokens(std::string_view text) {
  const std::vector<Token>& all = tokenizer.split(text);
  seen.assign(std::bit_ceil((4 * all.size()) + 1), 0);
  const size_t mask = seen.size() - 1;
  distinct.clear();
  for (const Token& token : all) {
    size_t slot = token.hash & mask;
    while (seen[slot] != 0 && seen[slot] != token.hash) slot = (slot + 1) & mask;
    if (seen[slot] == 0) distinct.push_back(token);
    seen[slot] = token.hash;
  }
  return distinct;
}

float Words::squared_idf(std::uint32_t count) const {
  const auto all = static_cast<double>(rows);
  const double idf = 1 + logarithm((1 + all) / (1 + std::min<double>(count, all)));
  return static_cast<float>(idf * idf);
}

size_t Words::capacity() const { return std::min(kMostTokens, kMostWeights / weights.width()); }

std::uint32_t Words::add_token(std::uint32_t hash, std::uint32_t count) {
  const auto token = static_cast<std::uint32_t>(tokens.add(key_of(hash)));
  counts.push_back(count);
  squared_idfs.push_back(squared_idf(count));
  if (weights.rows() <= token) weights.resize(token + 1);
  return token;
}

Bag Words::bag(std::string_view text, TextWorkspace& workspace) const {
  // Unknown tokens count toward the length, so that a text with few known ones says little.
  const float unknown = squared_idf(kFewestRows - 1);
  std::array<float, 2> lengths{};
  for (std::vector<std::uint32_t>& part : workspace.tokens) part.clear();
  for (const Token& token : workspace.distinct_tokens(text)) {
    const std::int32_t known = tokens.find(key_of(token.hash));
    lengths[part_of(token)] += known == kNoCode ? unknown : squared_idfs[known];
    if (known != kNoCode) workspace.tokens[part_of(token)].push_back(known);
  }
  Bag bag;
  for (size_t part = 0; part < 2; ++part) {
    bag.tokens[part] = workspace.tokens[part];
    bag.norms[part] = lengths[part] > 0 ? 1 / std::sqrt(lengths[part]) : 0;
  }
  return bag;
}

void Bag::add_score(const Table& weights, float* sums) const {
  for (size_t part = 0; part < 2; ++part) add_rows(weights, tokens[part], norms[part], sums);
}

float Words::squared_length(const Bag& bag) const {
  float length = 0;
  for (size_t part = 0; part < 2; ++part) {
    float sum = 0;
    for (const std::uint32_t token : bag.tokens[part]) sum += squared_idfs[token];
    length += sum * bag.norms[part] * bag.norms[part];
  }
  return length;
}

void Bag::move(Table& weights, const float* squared_idfs, const float* change) const {
  weights.touch();
  for (size_t part = 0; part < 2; ++part) {
    spread_over_rows(weights, tokens[part], squared_idfs, norms[part], change);
  }
}

void Words::observe(std::string_view text, TextWorkspace& workspace) {
  const std::vector<Token>& distinct = workspace.distinct_tokens(text);
  // Rare tokens make room at most once in many rows, as each time is a pass over all tokens.
  constexpr size_t kRowsBetweenDrops = 1024;
  if (++observed % kRowsBetweenDrops == 0 && 4 * tokens.size() > 3 * capacity()) drop_rare_tokens();
  for (const Token& token : distinct) {
    const std::int32_t known = tokens.find(key_of(token.hash));
    if (known == kNoCode) {
      if (tokens.size() < capacity()) add_token(token.hash, 1);
    } else if (counts[known] < kFewestRows) {
      // Counting stops there, so that the inputs of known texts stay as they were learned.
      squared_idfs[known] = squared_idf(++counts[known]);
      if (counts[known] == kFewestRows && token.kind == Token::Kind::kWord) {
        spelled.push_back(workspace.tokenizer.word(token.word));
      }
    }
  }
}

void Words::drop_rare_tokens() {
  const Dictionary all = std::exchange(tokens, {});
  const std::vector<std::uint32_t> all_counts = std::exchange(counts, {});
  squared_idfs.clear();
  for (size_t i = 0; i < all.size(); ++i) {
    if (all_counts[i] < kFewestRows) continue;
    const std::uint32_t token = add_token(hash_of(all.words()[i]), all_counts[i]);
    std::memmove(weights.row(token), weights.row(i), weights.width() * sizeof(float));
  }
  weights.resize(tokens.size());
}

void Words::persist(Archive& archive) {
  // A hash is no secret from someone who tries each word of a dictionary.
  const auto is_rare = [](std::uint32_t count) { return count < kFewestRows; };
  if (archive.publishing() && std::ranges::any_of(counts, is_rare)) {
    Words published = *this;
    published.drop_rare_tokens();
    return published.persist(archive);
  }
  std::vector<std::uint32_t> hashes(tokens.size());
  for (size_t i = 0; i < tokens.size(); ++i) hashes[i] = hash_of(tokens.words()[i]);
  archive(column, rows, observed, hashes, counts, typical, spelled);
  weights.persist(archive, false);
  if (!archive.reading()) return;
  archive.require(counts.size() == hashes.size() && weights.rows() == hashes.size());
  archive.require(typical.size() == weights.width());
  for (const float score : typical) archive.require(std::abs(score) < 1e15F);
  const std::vector<std::uint32_t> read = std::exchange(counts, {});
  for (size_t i = 0; i < hashes.size(); ++i) archive.require(add_token(hashes[i], read[i]) == i);
}

}  // namespace granulearn::global
