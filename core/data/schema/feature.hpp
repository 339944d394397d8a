// One column of a model, and how cells in any form become its numbers.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/inputs.hpp"
#include "data/schema/labels.hpp"
#include "data/table.hpp"

namespace granulearn {

struct Feature {
  std::string name;
  size_t source = 0;  ///< Its place among the columns of the training table.
  /// A stream's column that has had no real cell yet is an `open` category without labels.
  InputKind kind = InputKind::kCategory;
  bool open = false;

  Format format;
  Labels labels;

  /// The column's cells as a learner takes them: the column's own numbers if they will do, and
  /// else `buffer`. Fails if the cells do not suit it, or if the table's typing lost what it needs.
  [[nodiscard]] const double* read(const Column& column, size_t rows, const Marks& marks,
                                   std::vector<double>& buffer) const;

  void persist(Archive& archive);
};

/// The kind of a typed column.
[[nodiscard]] InputKind kind_of(ColumnType type);

}  // namespace granulearn
