#include "data/layout/scanned.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "data/cell_loops.hpp"

namespace granulearn {

Scanned::Scanned(const Table& table, Way way)
    : table_(table), way_(way), counts_(table.columns.size()) {
  constexpr size_t kRowsTried = 32;
  // The last rows are the ones in doubt.
  const size_t rows = table.rows - std::min<size_t>(table.rows / 2, 12);
  for (size_t j = 0; j < table.columns.size(); ++j) {
    Profile profile;
    std::array<size_t, 5> looks{};
    for (size_t row = 0; row < rows; row += (rows / kRowsTried) + 1) {
      // A plain number is by far the commonest cell.
      const double plain =
          table.columns[j].type == ColumnType::kNumber ? table.columns[j].number(row) : kMissing;
      const Look seen = std::isnan(plain) ? look(row, j) : Look::kWhole;
      ++looks[static_cast<size_t>(seen)];
      if (seen == Look::kWhole) {
        profile.largest =
            std::max(profile.largest, std::abs(std::isnan(plain) ? number(row, j) : plain));
        continue;
      }
      const auto spaces = static_cast<size_t>(std::ranges::count(text(row, j), ' '));
      profile.most_spaces = std::max(profile.most_spaces, spaces);
    }
    const auto [empty, marks, words, dates, numbers] = looks;
    if (dates + numbers > words) profile.look = dates > numbers ? Look::kDate : Look::kWhole;
    profile.full = empty == 0;
    profiles_.push_back(profile);
  }
}

Look Scanned::look(size_t row, size_t j) const {
  const Column& column = table_.columns[j];
  if (!std::isnan(column.number(row))) {
    return column.type == ColumnType::kDate ? Look::kDate : Look::kWhole;
  }
  int comma_lead = 0;
  const Look look = look_of(text(row, j), table_.origin.marks, comma_lead);
  // Durations add up as numbers do.
  const bool timed = look == Look::kDate && !parse_date(text(row, j)).is_value();
  return timed ? Look::kWhole : std::min(look, Look::kWhole);
}

bool Scanned::is_empty(size_t row, size_t j) const { return table_.columns[j].is_missing(row); }

std::string_view Scanned::text(size_t row, size_t j) const {
  const Column& column = table_.columns[j];
  return column.code(row) == kNoCode ? "" : trimmed(column.levels[column.codes[row]]);
}

double Scanned::number(size_t row, size_t j) const {
  const Column& column = table_.columns[j];
  if (column.code(row) == kNoCode) return column.number(row);
  const Written number = parse_number(without_flag(text(row, j)));
  return number.is_value() ? number.value(way_) : parse_clock(text(row, j)).value(Way::kFirst);
}

bool Scanned::recurs(size_t row, size_t j) const {
  const Column& column = table_.columns[j];
  if (column.code(row) == kNoCode) return false;
  if (counts_[j].empty()) counts_[j] = count_codes(column.codes, column.levels.size());
  return counts_[j][column.codes[row]] > 1;
}

bool Scanned::is_closed(size_t j) const {
  return 3 * table_.columns[j].levels.size() <= table_.rows;
}

size_t Scanned::first_filled(size_t row) const {
  size_t j = 0;
  while (j < width() && is_empty(row, j)) ++j;
  return j;
}

}  // namespace granulearn
