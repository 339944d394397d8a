#pragma once

#include "base/notes.hpp"

namespace granulearn {

/// Notes from the reading of rows, without the cells that they quote.
[[nodiscard]] Notes without_cells(Notes notes);

}  // namespace granulearn
