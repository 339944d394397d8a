#include "base/subject.hpp"

namespace granulearn {

std::string message_of(Pieces problem, const Subject& subject) {
  return concat({concat(problem), subject.advice.empty() ? "" : " ", subject.advice});
}

Value fields_of(Pieces problem, const Subject& subject) {
  Value out;
  if (!subject.advice.empty()) out.at("problem") = concat(problem);
  if (!subject.option.empty()) out.at("option") = subject.option;
  if (!subject.column.empty()) out.at("column") = subject.column;
  if (!subject.columns.empty()) out.at("columns") = list_of(subject.columns);
  if (subject.row > 0) out.at("row") = subject.row;
  if (subject.line > 0) out.at("line") = subject.line;
  return out;
}

}  // namespace granulearn
