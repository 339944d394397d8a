// The migration from model file format 1, which was the fields of each type in order, with no
// sections. This folder is the one place that knows that layout. It turns bytes into bytes, so an
// old file passes all the checks of a new one, and a later format needs only one more such step.
#pragma once

#include <span>

#include "base/archive.hpp"

namespace granulearn::format1 {

/// The body of a format 2 file that holds the same model.
[[nodiscard]] Bytes upgrade(std::span<const std::uint8_t> body);

// Each of these reads its part from `old`, and writes its sections to `out`.
void upgrade_schema(Archive& old, Archive& out);
void upgrade_qfam(Archive& old, Archive& out);
void upgrade_iim(Archive& old, Archive& out);

}  // namespace granulearn::format1
