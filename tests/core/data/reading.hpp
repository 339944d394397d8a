#pragma once

#include <string>
#include <string_view>

#include "data/csv/csv.hpp"

namespace granulearn {

struct Read {
  Table table;
  Notes notes;
};

[[nodiscard]] Read read(std::string_view text, const Value& options = {}, const Schema& like = {});

/// The table on one line: `name:type,...`, then each row after a bar. `_` is a missing cell.
[[nodiscard]] std::string shown(const Table& table);

/// What `read` gives, shown; or "code: message" if it fails.
[[nodiscard]] std::string outcome(std::string_view text, const Value& options = {},
                                  const Schema& like = {});

/// Each note as "code: message".
[[nodiscard]] std::string shown(const Notes& notes);

[[nodiscard]] inline bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

/// A header, and `line(i)` for each row.
std::string csv_of(std::string_view header, int rows, auto&& line) {
  std::string text(header);
  for (int i = 0; i < rows; ++i) text += '\n' + line(i);
  return text;
}

}  // namespace granulearn
