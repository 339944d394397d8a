#include "data/schema/column_notes.hpp"

#include <array>

#include "base/error.hpp"
#include "data/names.hpp"

namespace granulearn {
namespace {

struct Reason {
  std::string_view word;
  std::string_view code;  ///< Of the note.
  const char* of_one;
  const char* of_several;
};

/// In the order of `Flaw`.
constexpr auto kReasons = std::to_array<Reason>({
    {"", "", "", ""},
    {"ignored", "", "", ""},
    {"empty", "empty_column", "it has no values", "they have no values"},
    {"constant", "constant_column", "it has the same value in every row",
     "each has the same value in every row"},
    {"text", "text_column", "it is free text, or holds arrays or objects",
     "they are free text, or hold arrays or objects"},
    {"email", "text_column", "it holds e-mail addresses", "they hold e-mail addresses"},
    {"name", "text_column", "it looks like names, or its words say nothing of the target",
     "they look like names, or their words say nothing of the target"},
    {"id", "id_column", "it looks like an id", "they look like ids"},
    {"row_number", "row_number_column", "it looks like a row number", "they look like row numbers"},
});

size_t reason_index(Flaw flaw) {
  constexpr size_t kLikely =
      static_cast<size_t>(Flaw::kLikelyName) - static_cast<size_t>(Flaw::kName);
  return static_cast<size_t>(flaw) - (is_likely(flaw) ? kLikely : 0);
}

}  // namespace

std::string_view reason_of(Flaw flaw) { return kReasons[reason_index(flaw)].word; }

void note_columns(Notes& notes, std::string_view code, const std::vector<std::string>& columns,
                  Pieces what, Subject subject) {
  if (columns.empty()) return;
  Strings names;
  for (const std::string& column : columns) names.push_back(column);
  subject.columns = columns;
  if (columns.size() == 1) subject.column = columns[0];
  add_note(notes, code, {listed(names), concat(what)}, subject);
}

void note_left_out(Notes& notes, const Strings& names, std::span<const Source> sources) {
  for (size_t r = reason_index(Flaw::kEmpty); r < kReasons.size(); ++r) {
    std::vector<std::string> columns;
    for (size_t j = 0; j < sources.size(); ++j) {
      if (reason_index(sources[j].flaw) == r) columns.emplace_back(names[j]);
    }
    const bool one = columns.size() == 1;
    Subject subject;
    if (r >= reason_index(Flaw::kText)) {
      subject = {.option = "keep",
                 .advice = one ? R"(To use it, list it in the option "keep".)"
                               : R"(To use one, list it in the option "keep".)"};
    }
    const Reason& reason = kReasons[r];
    note_columns(
        notes, reason.code, columns,
        {one ? " was" : " were", " left out: ", one ? reason.of_one : reason.of_several, "."},
        subject);
  }
}

void fail_without_inputs(const Strings& names, std::span<const Source> sources) {
  Strings left_out;
  for (size_t j = 0; j < sources.size(); ++j) {
    if (sources[j].flaw > Flaw::kIgnored) left_out.push_back(names[j]);
  }
  fail(Code::kInvalidData,
       {"No column is left to learn from: at least 1 that varies is needed besides the target. "
        "Left out as constant, ids or names: ",
        listed(left_out), "."});
}

}  // namespace granulearn
