// Whether a column can be predicted, and by which kind of model.
#pragma once

#include <cstdint>
#include <string_view>

#include "data/table.hpp"

namespace granulearn {

enum class TargetKind : std::uint8_t { kClass, kNumber };

/// The kind of model that suits the column best.
[[nodiscard]] TargetKind suited_kind(const Column& column);

/// Fails, and points to the other model, if the column cannot be a target of this kind.
void require_target(const Column& column, TargetKind kind);

/// Fails if a target has come to have too many classes. `newest` is the last of them.
void require_class_count(std::string_view name, size_t classes, const Value& newest);

}  // namespace granulearn
