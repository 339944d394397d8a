// What in a table would make a score look better than the model is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "eval/splits.hpp"
#include "model/recipe.hpp"
#include "prep/copies.hpp"

namespace granulearn {

struct DataCheck {
  Copies copies;
  std::optional<std::string> time_column;   ///< If the rows are a time series.
  std::optional<std::string> group_column;  ///< If rows come several to a person or thing.
  std::vector<std::string> leaks;           ///< Columns that give the target away.
  Notes notes;  ///< One about each finding that the split does not already allow for.
};

/// Looks at the columns that `recipe` would use, and at any that could be the time or a group.
[[nodiscard]] Task<DataCheck> check_data(const Table& table, const Recipe& recipe,
                                         DependenceColumns split = {});

}  // namespace granulearn
