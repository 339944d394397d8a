// What parts the cells of CSV text.
#pragma once

#include <string_view>

#include "data/layout/sample.hpp"
#include "data/read_options.hpp"

namespace granulearn {

/// The start of `text`, past a byte order mark.
[[nodiscard]] Place text_start(std::string_view text);

struct Cut {
  char delimiter = ',';  ///< As `CsvScanner` takes it.
  size_t comments = 0;   ///< How many lines of a long comment lie above the sample.
  Sample sample;
};

/// Cuts the first records at the delimiter that the options or Excel's `sep=;` line state, or else
/// at the one that suits them best.
[[nodiscard]] Cut cut_csv(std::string_view text, const ReadOptions& options, const Marks& marks);

}  // namespace granulearn
