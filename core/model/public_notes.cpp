#include "model/public_notes.hpp"

#include "base/spelling.hpp"

namespace granulearn {

Notes without_cells(Notes notes) {
  // These name only columns, units and marks for "missing". Any other note may quote a cell.
  constexpr std::string_view kSafe = "|clock|decimal_comma|mark_kept|missing_marks|unit|";
  for (Note& note : notes) {
    if (is_among(note.code, kSafe)) continue;
    const Value& column = note.subject["column"];
    note.message = concat({"This note, about how ",
                           column.is_null() ? "the rows were" : in_quotes(column.text()) + " was",
                           " read, quoted a cell. Its text was left out of the saved model."});
    Value subject;
    for (const std::string_view key : {"option", "column", "columns"}) {
      if (!note.subject[key].is_null()) subject.at(key) = note.subject[key];
    }
    note.subject = std::move(subject);
  }
  return notes;
}

}  // namespace granulearn
