#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/subject.hpp"
#include "base/text.hpp"
#include "base/value.hpp"

namespace granulearn {

/// Something decided on the user's behalf that they may want to know.
struct Note {
  std::string code;  ///< Stable, in snake_case.
  std::string message;
  Value subject;  ///< An object with the fields that a `Subject` gave, or null.

  void persist(Archive& archive) {
    archive(code, message, subject);
    archive.require(subject.is_null() || subject.is<Value::Object>());
  }
};

using Notes = std::vector<Note>;

void add_note(Notes& notes, std::string_view code, Pieces message);
void add_note(Notes& notes, std::string_view code, Pieces problem, const Subject& subject);

[[nodiscard]] Value to_value(const Notes& notes);

}  // namespace granulearn
