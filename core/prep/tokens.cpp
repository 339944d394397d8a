#include "prep/tokens.hpp"

#include <algorithm>
#include <array>

#include "base/spelling.hpp"

namespace granulearn {
namespace {

enum class Script : std::uint8_t { kSeparator, kSpaced, kUnspaced };

struct Character {
  std::uint32_t code;
  size_t bytes;
};

/// The first character of UTF-8 text. A cut sequence gives some code, and never reads past the end.
Character first_character(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  if (lead < 0xC0) return {lead, 1};
  const size_t wanted = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  Character character{lead & (0x7FU >> wanted), std::min(wanted, text.size())};
  for (size_t i = 1; i < character.bytes; ++i) {
    character.code = (character.code << 6U) | (static_cast<std::uint8_t>(text[i]) & 0x3FU);
  }
  return character;
}

/// By the blocks of the Unicode Standard. Symbols such as emoji are words of their own.
Script script_of(std::uint32_t code) {
  using enum Script;
  if (code < 0x80) {
    const auto c = static_cast<char>(code);
    return is_letter(c) || is_digit(c) ? kSpaced : kSeparator;
  }
  struct Block {
    std::uint32_t end;
    Script script;
  };
  static constexpr auto kBlocks = std::to_array<Block>({
      {0xC0, kSeparator},    // Latin-1 punctuation
      {0x60C, kSpaced},      //
      {0x620, kSeparator},   // Arabic punctuation
      {0x964, kSpaced},      //
      {0x966, kSeparator},   // The dandas of Indic scripts
      {0xE00, kSpaced},      //
      {0x10A0, kUnspaced},   // Thai, Lao, Tibetan, Myanmar
      {0x1780, kSpaced},     //
      {0x1800, kUnspaced},   // Khmer
      {0x2000, kSpaced},     //
      {0x2070, kSeparator},  // General punctuation
      {0x2C00, kUnspaced},   // Symbols
      {0x2E00, kSpaced},     //
      {0x3005, kSeparator},  // Supplemental and CJK punctuation
      {0x3008, kUnspaced},   //
      {0x3021, kSeparator},  // CJK brackets
      {0xA4D0, kUnspaced},   // Kana, Han, Yi
      {0xF900, kSpaced},     // Hangul, among others
      {0xFE00, kUnspaced},   // More Han
      {0xFE70, kSeparator},  // Variation selectors and small forms
      {0x1F000, kSpaced},    //
  });
  for (const Block& block : kBlocks) {
    if (code < block.end) return block.script;
  }
  return kUnspaced;  // Emoji, and rare Han
}

/// One round of a multiplicative hash. The factor is 2^32 over the golden ratio.
std::uint32_t mix(std::uint32_t hash, std::uint32_t more) {
  hash = (hash ^ more) * 0x9E3779B1U;
  return hash ^ (hash >> 15U);
}

std::uint32_t start_of(Token::Kind kind) {
  return mix(0x2545F491U, static_cast<std::uint32_t>(kind));
}

Token token(Token::Kind kind, std::uint32_t hash, std::uint32_t word) {
  return {std::max(hash, 1U), word, kind};
}

}  // namespace

void Tokenizer::find_words() {
  words_.clear();
  const std::string_view text = folded_;
  size_t start = 0;
  for (size_t at = 0; at < text.size();) {
    const Character character = first_character(text.substr(at));
    const Script script = script_of(character.code);
    if (script != Script::kSpaced) {
      if (at > start) words_.push_back(text.substr(start, at - start));
      if (script == Script::kUnspaced) words_.push_back(text.substr(at, character.bytes));
      start = at + character.bytes;
    }
    at += character.bytes;
  }
  if (start < text.size()) words_.push_back(text.substr(start));
}

void Tokenizer::add_pieces(std::uint32_t word) {
  // The hashes of the runs of one, two and three characters that end at the last one read.
  const std::uint32_t start = start_of(Token::Kind::kPiece);
  std::array<std::uint32_t, 3> runs = {mix(start, ' ')};
  size_t read = 1;
  const auto add = [&](std::uint32_t code) {
    if (++read >= 4) tokens_.push_back(token(Token::Kind::kPiece, mix(runs[2], code), word));
    runs = {mix(start, code), mix(runs[0], code), mix(runs[1], code)};
    if (read >= 3) tokens_.push_back(token(Token::Kind::kPiece, runs[2], word));
  };
  for (std::string_view rest = words_[word]; !rest.empty();) {
    const Character character = first_character(rest);
    add(character.code);
    rest.remove_prefix(character.bytes);
  }
  if (read > 2) add(' ');  // A word of one character has no piece but itself.
}

const std::vector<Token>& Tokenizer::split(std::string_view text) {
  using enum Token::Kind;
  folded_ = folded(text.substr(0, kLongest));
  find_words();
  tokens_.clear();
  std::uint32_t previous = 0;
  std::uint32_t whole = start_of(kWhole);
  for (std::uint32_t w = 0; w < words_.size(); ++w) {
    std::uint32_t hash = start_of(kWord);
    for (const char byte : words_[w]) hash = mix(hash, static_cast<std::uint8_t>(byte));
    tokens_.push_back(token(kWord, hash, w));
    if (w > 0) tokens_.push_back(token(kPair, mix(mix(start_of(kPair), previous), hash), w));
    add_pieces(w);
    previous = hash;
    whole = mix(whole, hash);
  }
  if (words_.size() > 2) tokens_.push_back(token(kWhole, whole, 0));
  return tokens_;
}

}  // namespace granulearn
