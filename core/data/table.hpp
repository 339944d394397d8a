#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/archive.hpp"

namespace granulearn {

enum class ColumnType : std::uint8_t { kNumber, kCategory, kDate, kText };

struct Column {
  std::string name;
  ColumnType type = ColumnType::kNumber;
  std::vector<double> numbers;      ///< Numbers and dates; NaN is missing.
  std::vector<std::int32_t> codes;  ///< Categories and text: an index into `levels`; -1 is missing.
  std::vector<std::string> levels;

  void persist(Archive& archive) { archive(name, type, numbers, codes, levels); }
};

/// Named, typed columns of one length.
struct Table {
  size_t rows = 0;
  std::vector<Column> columns;

  /// The chosen rows, in the order given.
  [[nodiscard]] Table take(std::span<const size_t> chosen) const;

  /// The column that a user means by `name`, given in `option`. Fails if there is none.
  [[nodiscard]] size_t find(std::string_view name, std::string_view option) const;

  /// One number per row, equal where the cells are; in the cells' order for numbers and dates.
  /// NaN where a cell is missing.
  [[nodiscard]] std::vector<double> keys(size_t column) const;

  void persist(Archive& archive) { archive(rows, columns); }
};

}  // namespace granulearn
