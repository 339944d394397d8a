// One note for all the columns that it is true of.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/notes.hpp"

namespace granulearn {

class ColumnNotes {
 public:
  /// `subject` names the column. The first note with a code is given in full; later ones are only
  /// listed after it, each with its `cell`.
  void add(std::string_view code, Pieces problem, const Subject& subject,
           std::string_view cell = {});

  void move_to(Notes& notes);

 private:
  struct Kind {
    std::string_view code;
    std::string problem;
    Subject subject;  ///< Its option and its advice are literals.
    std::vector<std::string> columns;
  };

  std::vector<Kind> kinds_;
};

}  // namespace granulearn
