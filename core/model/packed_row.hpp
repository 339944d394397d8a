// A single row as JavaScript writes it into the heap, which spares it the cost of a table.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/inputs.hpp"
#include "data/schema/schema.hpp"

namespace granulearn {

/// The packed form is a number for each feature, as `Schema::read_cell` gives it, and one for the
/// target. The number of a text is its length in bytes, and the texts follow as UTF-8. In a row to
/// learn, the cell of each dormant column comes last, ended by 0xFF, which UTF-8 never holds.
class PackedRowReader {
 public:
  /// The row lasts until the next call. There is none if a cell has to be read as a table's is.
  [[nodiscard]] std::optional<Row> read(const Schema& schema, std::span<const double> packed);
  /// Of the row that was last read. Null if they do not end within the buffer.
  [[nodiscard]] const Strings* dormant_cells(const Schema& schema);

 private:
  std::string_view rest_;
  Strings dormant_;
  std::vector<double> cells_;
  Strings texts_;
};

}  // namespace granulearn
