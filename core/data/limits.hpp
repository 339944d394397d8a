// The limits that docs/data.md states.
#pragma once

#include <cstddef>

namespace granulearn {

inline constexpr size_t kMaxClasses = 1000;
inline constexpr size_t kMaxColumns = 100'000;

/// These take doubles because a product of sizes can wrap in 32-bit wasm.
void require_file_size(double bytes);
void require_shape(double rows, double columns);

}  // namespace granulearn
