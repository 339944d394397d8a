// Whole numbers in LEB128: seven bits to a byte, and the eighth says that more follow.
#pragma once

#include <cstdint>

#include "base/archive.hpp"

namespace granulearn {

inline void put_leb128(Bytes& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7U) bytes.push_back(static_cast<std::uint8_t>(number | 0x80U));
  bytes.push_back(static_cast<std::uint8_t>(number));
}

/// Reads the number at `at`, of at most 56 bits, and moves past it. `archive` refuses a damaged
/// one.
inline std::uint64_t take_leb128(const Archive& archive, const Bytes& bytes, size_t& at) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    archive.require(at < bytes.size() && shift < 56);
    number |= std::uint64_t{bytes[at] & 0x7FU} << shift;
    if (bytes[at++] < 0x80) return number;
  }
}

}  // namespace granulearn
