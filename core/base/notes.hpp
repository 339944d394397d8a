#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "base/value.hpp"

namespace granulearn {

/// Something decided on the user's behalf that they may want to know.
struct Note {
  std::string code;  ///< Stable, in snake_case.
  std::string message;

  void persist(Archive& archive) { archive(code, message); }
};

using Notes = std::vector<Note>;

void add_note(Notes& notes, std::string_view code, Pieces message);

[[nodiscard]] Value to_value(const Notes& notes);

}  // namespace granulearn
