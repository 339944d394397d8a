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
  /// A stream has stopped using it. It keeps its place among a learner's inputs, always missing.
  bool retired = false;

  Format format;
  Labels labels;

  /// The column's cells as a learner takes them: the column's own numbers if they will do, and
  /// else `buffer`. Fails if the cells do not suit it, or if the table's typing lost what it needs.
  [[nodiscard]] const double* read(const Column& column, size_t rows, const Marks& marks,
                                   std::vector<double>& buffer) const;

  /// For a text: the index of each cell's string, which is added to `texts`.
  [[nodiscard]] const double* read_text(const Column& column, size_t rows, const Marks& marks,
                                        std::vector<double>& buffer, Strings& texts) const;

  /// Fails, as `read` and `read_text` would, if the cells cannot be its categories or texts.
  void require_words(const Column& column, size_t rows) const;

  void persist(Archive& archive);
};

/// `column` if every cell has a code, and else `copy`, in which its numbers have been given codes.
[[nodiscard]] const Column& as_words(const Column& column, size_t rows, Column& copy);

/// The kind of a typed column.
[[nodiscard]] InputKind kind_of(ColumnType type);

}  // namespace granulearn
