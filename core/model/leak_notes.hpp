#pragma once

#include <span>
#include <string_view>

#include "base/notes.hpp"
#include "data/schema/schema.hpp"
#include "prep/leaks.hpp"

namespace granulearn {

inline constexpr std::string_view kLeakNote = "target_leak";

/// Adds a note for each column, or pair of columns, that gives the target away, and returns them.
std::vector<Leak> note_leaks(const Schema& schema, const Inputs& inputs,
                             std::span<const double> targets, Notes& notes);

}  // namespace granulearn
