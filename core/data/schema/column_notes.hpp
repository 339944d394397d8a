// Saying what became of columns. Columns that share a fate share a note.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/notes.hpp"
#include "data/schema/source.hpp"

namespace granulearn {

/// The word for it in the public `reason`: `id`, `constant`.
[[nodiscard]] std::string_view reason_of(Flaw flaw);

/// One note that lists `columns`, if there are any, and goes on with `what`.
void note_columns(Notes& notes, std::string_view code, const std::vector<std::string>& columns,
                  Pieces what, Subject subject = {});

/// One note for each reason. `sources` has an entry for each of `names`.
void note_left_out(Notes& notes, const Strings& names, std::span<const Source> sources);

[[noreturn]] void fail_without_inputs(const Strings& names, std::span<const Source> sources);

}  // namespace granulearn
