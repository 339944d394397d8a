// Where a table's header and its data begin.
#pragma once

#include "base/notes.hpp"
#include "base/strings.hpp"
#include "data/layout/sample.hpp"
#include "data/read_options.hpp"

namespace granulearn {

struct Head {
  size_t line = 0;         ///< Of the header; 0 if there is none.
  Strings names;           ///< One for each column, and empty where the file gives none.
  bool row_names = false;  ///< The header has no cell for the first column.
  size_t needed = 0;       ///< The cells that every row must have. The rest have no name.
  Place body;              ///< At or before the first row of data.
  /// For each column, whether it starts out with more words than numbers.
  Bytes wordy;
};

/// `known` has the names of the columns of the model that the file is read for, if there is one.
/// The sample is not empty.
[[nodiscard]] Head find_head(const Sample& sample, const ReadOptions& options, const Strings& known,
                             Notes& notes);

}  // namespace granulearn
