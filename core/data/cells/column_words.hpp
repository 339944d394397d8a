// Columns that are neither numbers nor dates.
#pragma once

#include <optional>

#include "data/cells/column_notes.hpp"
#include "data/schema/labels.hpp"
#include "data/table.hpp"

namespace granulearn {

/// Says which marks were read as missing, in a column of any type.
void note_marks(const Column& column, ColumnNotes& notes);

/// Makes the column a category or text, as `stated` or as its cells suggest. Marks become missing,
/// unless they are among the `saved` labels of a model, and a category's spellings are merged.
void type_words(Column& column, size_t rows, std::optional<ColumnType> stated, const Labels* saved,
                const Marks& marks, ColumnNotes& notes);

}  // namespace granulearn
