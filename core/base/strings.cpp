#include "base/strings.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace granulearn {
namespace {

template <class T>
T load(const char* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

/// All the bytes of a word shorter than 8, or the last 8 of a longer one.
[[gnu::always_inline]] inline std::uint64_t tail_of(std::string_view word) {
  const char* at = word.data();
  const size_t size = word.size();
  if (size >= 8) return load<std::uint64_t>(at + size - 8);
  if (size >= 4) {
    return (std::uint64_t{load<std::uint32_t>(at)} << 32U) | load<std::uint32_t>(at + size - 4);
  }
  if (size == 0) return 0;
  return (std::uint64_t{load<std::uint8_t>(at)} << 16U) |
         (std::uint64_t{load<std::uint8_t>(at + (size / 2))} << 8U) |
         load<std::uint8_t>(at + size - 1);
}

std::uint32_t hash_of(std::string_view word) {
  std::uint64_t state = word.size();
  const auto mix = [&](std::uint64_t block) {
    state = (state ^ block) * 0x9E3779B97F4A7C15ULL;
    state ^= state >> 32U;
  };
  for (size_t i = 0; i + 8 < word.size(); i += 8) mix(load<std::uint64_t>(word.data() + i));
  mix(tail_of(word));
  mix(0);
  return static_cast<std::uint32_t>(state);
}

/// Faster than `==`, which in wasm compares byte by byte.
bool same(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i + 8 < a.size(); i += 8) {
    if (load<std::uint64_t>(a.data() + i) != load<std::uint64_t>(b.data() + i)) return false;
  }
  return tail_of(a) == tail_of(b);
}

}  // namespace

std::string_view Strings::operator[](size_t i) const {
  const std::int32_t start = i == 0 ? 0 : ends[i - 1];
  return {reinterpret_cast<const char*>(text.data()) + start, static_cast<size_t>(ends[i] - start)};
}

[[gnu::noinline]] void Strings::push_back(std::string_view word) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(word.data());
  text.insert(text.end(), bytes, bytes + word.size());
  ends.push_back(static_cast<std::int32_t>(text.size()));
}

[[gnu::noinline]] Bytes zero_bytes(size_t count) { return Bytes(count); }

bool Strings::is_sound() const {
  return ends.empty() || (ends.front() >= 0 && std::ranges::is_sorted(ends) &&
                          std::cmp_equal(ends.back(), text.size()));
}

[[gnu::cold]] void Strings::persist(Archive& archive) {
  archive(text, ends);
  archive.require(is_sound() && (!ends.empty() || text.empty()));
}

size_t Dictionary::probe(std::string_view word, std::uint32_t hash) const {
  const size_t mask = slots_.size() - 1;
  for (size_t i = hash & mask;; i = (i + 1) & mask) {
    const Slot& slot = slots_[i];
    if (slot.code == kNoCode || (slot.hash == hash && same(words_[slot.code], word))) return i;
  }
}

std::int32_t Dictionary::find(std::string_view word) const {
  return slots_.empty() ? kNoCode : slots_[probe(word, hash_of(word))].code;
}

[[gnu::noinline]] std::int32_t Dictionary::add(std::string_view word) {
  if (2 * size() >= slots_.size()) grow();
  const std::uint32_t hash = hash_of(word);
  Slot& slot = slots_[probe(word, hash)];
  if (slot.code == kNoCode) {
    words_.push_back(word);
    slot = {.hash = hash, .code = static_cast<std::int32_t>(size() - 1)};
  }
  return slot.code;
}

std::int32_t Dictionary::add_bits(double number) {
  number += 0.0;  // Turns -0 into 0.
  return add({reinterpret_cast<const char*>(&number), sizeof number});
}

[[gnu::noinline]] void Dictionary::grow() {
  std::vector<Slot> larger(std::max<size_t>(8, 2 * slots_.size()));
  const size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.code == kNoCode) continue;
    size_t i = slot.hash & mask;
    while (larger[i].code != kNoCode) i = (i + 1) & mask;
    larger[i] = slot;
  }
  slots_.swap(larger);
}

[[gnu::cold]] void Dictionary::refill(const Strings& words, size_t count) {
  Dictionary fresh;
  for (size_t i = 0; i < count; ++i) fresh.add(words[i]);
  *this = std::move(fresh);
}

void Dictionary::truncate(size_t count) {
  if (count < size()) refill(words_, count);
}

[[gnu::cold]] void Dictionary::persist(Archive& archive) {
  archive(words_);
  if (!archive.reading()) return;
  const size_t count = size();
  refill(words_, count);
  archive.require(size() == count);
}

}  // namespace granulearn
