#include "base/spelling.hpp"

#include <algorithm>
#include <utility>

namespace granulearn {

std::string (*normalize_unicode)(std::string_view text, bool lower) = nullptr;

namespace {

[[gnu::always_inline]] inline bool is_visible(unsigned char c) { return c > ' ' && c < 0x80; }

/// The length of the space that `text` starts with, or 0.
size_t space_length(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<unsigned char>(text[0]) < 0x80) return text[0] <= ' ' ? 1 : 0;
  for (const std::string_view space :
       {"\u00A0", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::string normalized(std::string text, bool lower) {
  const bool ascii =
      std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  if (!ascii && normalize_unicode != nullptr) return normalize_unicode(text, lower);
  if (lower) std::ranges::transform(text, text.begin(), to_lower);
  return text;
}

}  // namespace

bool skip(std::string_view& text, std::string_view prefix) {
  // A loop, because parsers call this for every sign that they try, and most fail at once.
  if (text.size() < prefix.size()) return false;
  for (size_t i = 0; i < prefix.size(); ++i) {
    if (text[i] != prefix[i]) return false;
  }
  text.remove_prefix(prefix.size());
  return true;
}

bool skip_space(std::string_view& text) {
  const size_t length = space_length(text);
  text.remove_prefix(length);
  return length > 0;
}

std::string_view trimmed(std::string_view text) {
  if (text.empty() || (is_visible(text.front()) && is_visible(text.back()))) return text;
  while (skip_space(text)) {
  }
  while (!text.empty()) {
    size_t last = text.size() - 1;
    while (last > 0 && (text[last] & 0xC0) == 0x80) --last;
    if (space_length(text.substr(last)) == 0) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string composed(std::string_view text) {
  return normalized(std::string(trimmed(text)), false);
}

std::string folded(std::string_view text) {
  text = trimmed(text);
  std::string spaced(text.size(), ' ');
  char* const first = spaced.data();
  char* end = first;
  while (!text.empty()) {
    if (is_visible(text[0]) || !skip_space(text)) {
      *end++ = text[0];
      text.remove_prefix(1);
    } else if (end[-1] != ' ') {
      *end++ = ' ';
    }
  }
  spaced.resize(end - first);
  return normalized(std::move(spaced), true);
}

bool is_among(std::string_view word, std::string_view list) {
  for (size_t start = 1; start < list.size();) {
    const size_t bar = list.find('|', start);
    if (list.substr(start, bar - start) == word) return true;
    start = bar + 1;
  }
  return false;
}

}  // namespace granulearn
