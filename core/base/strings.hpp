// Many short strings in one block of memory, which crosses to JavaScript in one copy.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/archive.hpp"

namespace granulearn {

/// The code of a cell that holds no word.
inline constexpr std::int32_t kNoCode = -1;

/// `Bytes(count)`, which in code that is compiled for size would clear them one by one.
[[nodiscard]] Bytes zero_bytes(size_t count);

struct Strings {
  Bytes text;  ///< UTF-8.
  std::vector<std::int32_t> ends;

  [[nodiscard]] size_t size() const { return ends.size(); }
  [[nodiscard]] std::string_view operator[](size_t i) const;
  void push_back(std::string_view word);

  /// Whether `ends` lies within `text`, in order.
  [[nodiscard]] bool is_sound() const;
  void persist(Archive& archive);
};

/// Distinct words, coded from 0 in the order of their arrival.
class Dictionary {
 public:
  [[nodiscard]] size_t size() const { return words_.size(); }
  [[nodiscard]] const Strings& words() const { return words_; }
  [[nodiscard]] Strings release() && { return std::move(words_); }

  /// `kNoCode` for a word that was never added.
  [[nodiscard]] std::int32_t find(std::string_view word) const;
  std::int32_t add(std::string_view word);
  /// Codes a number by its bits, to tell numbers apart without printing them.
  std::int32_t add_bits(double number);
  /// Forgets all but the first `count` words.
  void truncate(size_t count);

  void persist(Archive& archive);

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::int32_t code = kNoCode;
  };

  /// The slot that holds `word`, or the free one in which it belongs.
  [[nodiscard]] size_t probe(std::string_view word, std::uint32_t hash) const;
  void grow();
  void refill(const Strings& words, size_t count);

  Strings words_;
  std::vector<Slot> slots_;  ///< A power of two, at most half full.
};

}  // namespace granulearn
