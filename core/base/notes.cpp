#include "base/notes.hpp"

namespace granulearn {

void add_note(Notes& notes, std::string_view code, Pieces message) {
  add_note(notes, code, message, {});
}

void add_note(Notes& notes, std::string_view code, Pieces problem, const Subject& subject) {
  notes.push_back({.code = std::string(code),
                   .message = message_of(problem, subject),
                   .subject = fields_of(problem, subject)});
}

Value to_value(const Notes& notes) {
  return list_of(notes, [](const Note& note) {
    Value out = note.subject;
    out.at("code") = note.code;
    out.at("message") = note.message;
    return out;
  });
}

}  // namespace granulearn
