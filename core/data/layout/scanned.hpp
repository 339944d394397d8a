// A table's cells after scanning and before typing, as evidence of which rows are data.
#pragma once

#include <string_view>
#include <vector>

#include "data/layout/sample.hpp"
#include "data/table.hpp"

namespace granulearn {

class Scanned {
 public:
  /// What a column is like, going by rows from all over the table.
  struct Profile {
    Look look =
        Look::kWord;         ///< Or `kDate` or `kWhole`, if most of its cells are dates or numbers.
    bool full = true;        ///< No cell is empty.
    double largest = 0;      ///< Of its numbers, without their signs.
    size_t most_spaces = 0;  ///< In one of its words.
  };

  /// `way` is the decimal mark that most numbers seem to have.
  Scanned(const Table& table, Way way);

  [[nodiscard]] size_t width() const { return profiles_.size(); }
  [[nodiscard]] const Profile& profile(size_t j) const { return profiles_[j]; }

  /// `kWhole` stands for any number.
  [[nodiscard]] Look look(size_t row, size_t j) const;
  [[nodiscard]] bool is_empty(size_t row, size_t j) const;
  /// Empty for a plain number.
  [[nodiscard]] std::string_view text(size_t row, size_t j) const;
  /// NaN for anything but a number or a duration.
  [[nodiscard]] double number(size_t row, size_t j) const;
  /// Whether another row has the same text in this column.
  [[nodiscard]] bool recurs(size_t row, size_t j) const;
  /// Whether the column's words are a few that come again and again.
  [[nodiscard]] bool is_closed(size_t j) const;
  /// The first column in which the row has a cell, or `width()`.
  [[nodiscard]] size_t first_filled(size_t row) const;

 private:
  const Table& table_;
  Way way_;
  std::vector<Profile> profiles_;
  mutable std::vector<std::vector<size_t>> counts_;  ///< Of each column's levels, once asked for.
};

}  // namespace granulearn
