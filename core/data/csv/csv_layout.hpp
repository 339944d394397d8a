// Where a file's table starts, how its cells are parted, and what its columns are called.
#pragma once

#include <string_view>
#include <vector>

#include "base/notes.hpp"
#include "base/strings.hpp"
#include "data/marks.hpp"
#include "data/read_options.hpp"

namespace granulearn {

struct CsvLayout {
  char delimiter = ',';
  Way way = Way::kFirst;  ///< The decimal mark that most numbers seem to have.
  bool has_header = false;
  Strings header;     ///< One cell for each column; they are empty if there is no header.
  size_t needed = 0;  ///< The cells that every row must have. The rest are empty in the header.
  size_t body = 0;    ///< The offset of the first row of data.
  /// For each column, whether it starts out with more words than numbers.
  Bytes wordy;
};

/// `known` has the names of the columns of the model that the file is read for, if there is one.
[[nodiscard]] CsvLayout find_layout(std::string_view text, const ReadOptions& options,
                                    const Marks& marks, const Strings& known, Notes& notes);

/// The number of the line at `offset`, from 1.
[[nodiscard]] size_t line_at(std::string_view text, size_t offset);

}  // namespace granulearn
