// When two texts are the same word.
#pragma once

#include <string>
#include <string_view>

namespace granulearn {

/// Composes accents (Unicode NFC) or, if `lower`, also makes full-width and other variant forms
/// plain (NFKC) and lowers the case. The tables for this would be most of the download, so the host
/// lends its own; it is asked only about text that is not ASCII. Without a host, such text is
/// compared as it stands.
extern std::string (*normalize_unicode)(std::string_view text, bool lower);

[[nodiscard]] inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] inline bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
[[nodiscard]] inline char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + 32) : c; }
[[nodiscard]] inline bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

/// If `text` starts with `prefix`, drops it and says so.
bool skip(std::string_view& text, std::string_view prefix);
/// The same for one space, ordinary or no-break.
bool skip_space(std::string_view& text);

/// Without spaces of any kind, or control characters, at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Trimmed, with accents composed.
[[nodiscard]] std::string composed(std::string_view text);

/// Trimmed, with accents composed, single plain spaces and lower case.
[[nodiscard]] std::string folded(std::string_view text);

/// Whether `word` is one of those in `list`, which has a bar before and after each: "|a|b|".
[[nodiscard]] bool is_among(std::string_view word, std::string_view list);

}  // namespace granulearn
