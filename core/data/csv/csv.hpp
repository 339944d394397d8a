#pragma once

#include <string_view>

#include "base/notes.hpp"
#include "base/task.hpp"
#include "data/file/read_table.hpp"

namespace granulearn {

/// Fails, and says what the file is, if its first bytes show that it is not CSV. `maybe_wide` is
/// for bytes that may yet be decoded from UTF-16, in which zeros are usual.
void require_csv(std::string_view head, bool maybe_wide);

/// Reads UTF-8 text.
Task<> read_csv(std::string_view text, Reading& reading);

/// The same, for a caller that has no use for the layout.
Task<> read_csv(std::string_view text, const ReadOptions& options, const Schema& like, Table& table,
                Notes& notes);

}  // namespace granulearn
