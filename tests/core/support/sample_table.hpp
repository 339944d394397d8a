#pragma once

#include <cmath>
#include <string>

#include "base/random.hpp"
#include "data/csv/csv.hpp"

namespace granulearn {

/// CSV with the inputs `size` and `site` (a category), and two targets: `cost` and `grade`.
inline std::string sample_csv(size_t rows, std::uint64_t seed) {
  Random random(seed);
  std::string text = "size,site,cost,grade\n";
  for (size_t i = 0; i < rows; ++i) {
    const double size = std::round(1000 * random.uniform()) / 10;
    const size_t site = random.below(3);
    const double cost = size + (30 * static_cast<double>(site)) + random.uniform();
    text += concat(
        {size, ",", std::string(1, "pqr"[site]), ",", cost, ",", cost < 80 ? "low" : "high", "\n"});
  }
  return text;
}

inline Table table_of(const std::string& csv) {
  Notes notes;
  Table table;
  read_csv(csv, {}, {}, table, notes).finish();
  return table;
}

/// The options with which a kind of model, "qfam" or "iim", learns `sample_csv`.
inline Value sample_options(std::string_view kind, std::string_view preset) {
  const bool classify = kind == "qfam";
  return object({{"target", classify ? "grade" : "cost"},
                 {"ignore", Value::List{Value(classify ? "cost" : "grade")}},
                 {"preset", preset}});
}

}  // namespace granulearn
