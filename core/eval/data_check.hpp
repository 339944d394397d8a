// What in a table would make a score look better than the model is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/recipe.hpp"
#include "prep/copies.hpp"

namespace granulearn {

inline constexpr std::string_view kTimeSeriesNote = "time_series";

struct DataCheck {
  Copies copies;
  std::optional<std::string> time_column;  ///< If the rows are a time series.
  std::vector<std::string> leaks;          ///< Columns that give the target away.
  Notes notes;                             ///< One about each finding.
};

/// Looks at the columns that `recipe` would use, and at any that could be the time.
[[nodiscard]] Task<DataCheck> check_data(const Table& table, const Recipe& recipe);

}  // namespace granulearn
