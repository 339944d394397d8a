#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/random.hpp"
#include "data/schema/schema.hpp"

namespace granulearn {

/// Each column in use as `name:kinds`, with a letter for each kind: `n`, `c`, `d` or `t`.
inline std::string inputs_of(const Schema& schema) {
  std::string out;
  for (const std::vector<size_t>& features : schema.columns()) {
    out += concat({out.empty() ? "" : " ", schema.feature_name(features[0]), ":"});
    for (const size_t j : features) out += "ncdt"[static_cast<size_t>(schema.kinds()[j])];
  }
  return out;
}

/// The bytes that a plain save holds.
inline std::string published(Schema schema) {
  Archive archive(Archive::Keep::kPublic);
  archive(schema);
  const Bytes bytes = archive.take();
  return {bytes.begin(), bytes.end()};
}

inline Schema republished(const Schema& schema) {
  const std::string bytes = published(schema);
  return from_bytes<Schema>(Bytes(bytes.begin(), bytes.end()));
}

/// A made-up word, of which there are `count`.
inline std::string made_up_word(Random& random, size_t count) {
  constexpr auto kSyllables =
      std::to_array<std::string_view>({"ba", "ke", "li", "mo", "nu", "ra", "se", "ti", "vo", "zu"});
  std::string word = "D";
  for (size_t rest = count + random.below(count); rest > 0; rest /= kSyllables.size()) {
    word += kSyllables[rest % kSyllables.size()];
  }
  return word;
}

}  // namespace granulearn
