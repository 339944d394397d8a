#include "data/cells/column_notes.hpp"

#include <algorithm>

namespace granulearn {
namespace {

constexpr size_t kMostListed = 8;

}  // namespace

void ColumnNotes::add(std::string_view code, Pieces problem, const Subject& subject,
                      std::string_view cell) {
  auto kind = std::ranges::find_if(kinds_, [&](const Kind& known) {
    return known.code == code && known.subject.option == subject.option;
  });
  if (kind == kinds_.end()) {
    kinds_.push_back({.code = code, .problem = concat(problem), .subject = subject});
    kind = kinds_.end() - 1;
  } else if (kind->columns.size() <= kMostListed) {
    kind->problem +=
        concat({kind->columns.size() == 1 ? " Likewise in " : ", ", in_quotes(subject.column),
                cell.empty() ? "" : concat({" (", in_quotes(cell), ")"})});
  }
  kind->columns.emplace_back(subject.column);
}

void ColumnNotes::move_to(Notes& notes) {
  for (Kind& kind : kinds_) {
    const size_t others = kind.columns.size() - 1;
    if (others > kMostListed) kind.problem += concat({" and ", others - kMostListed, " more"});
    kind.subject.column = kind.columns[0];
    if (others > 0) kind.subject.columns = kind.columns;
    add_note(notes, kind.code, {kind.problem, others > 0 ? "." : ""}, kind.subject);
  }
  kinds_.clear();
}

}  // namespace granulearn
