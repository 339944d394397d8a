// The user's own file: a look at its ends, and a copy with columns added. Nothing is decided here.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/task.hpp"
#include "base/value.hpp"
#include "data/file/read_table.hpp"
#include "data/file/scanner.hpp"

namespace granulearn {

/// `{top, bottom}`: the first and last `count` records that are not blank, as `{line, cells}`.
Task<Value> preview_lines(Scanner& scanner, size_t count);

/// Whether a spreadsheet would run `cell` as a formula, rather than show it.
[[nodiscard]] bool would_run(std::string_view cell);

struct Copy {
  std::string text;
  size_t guarded = 0;  ///< How many cells got an apostrophe, so that no spreadsheet runs them.
};

/// The file that `scanner` reads, with the `added` columns after the table's. Their row `i` goes
/// beside `layout.lines[i]`. A file without a header gets one.
Task<Copy> add_columns(Scanner& scanner, const Layout& layout, std::string_view line_end,
                       std::span<const Column> added);

}  // namespace granulearn
