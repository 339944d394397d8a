#include "base/notes.hpp"

namespace granulearn {

void add_note(Notes& notes, std::string_view code, Pieces message) {
  notes.push_back({.code = std::string(code), .message = concat(message)});
}

Value to_value(const Notes& notes) {
  return list_of(notes, [](const Note& note) {
    return object({{"code", note.code}, {"message", note.message}});
  });
}

}  // namespace granulearn
