#pragma once

#include <cstdint>
#include <span>

namespace granulearn {

/// The CRC-32 of zlib, PNG and gzip.
[[nodiscard]] std::uint32_t crc32(std::span<const std::uint8_t> bytes);

}  // namespace granulearn
