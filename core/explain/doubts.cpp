#include "explain/doubts.hpp"

#include <algorithm>
#include <cmath>

namespace granulearn {
namespace {

/// A column that lacks fewer of its cells is one that rows are expected to have.
constexpr float kSeldomMissing = 0.1F;
/// How far a row may be from its nearest group, for each number that it has and two more. On 18
/// public tables the farthest held-out row was at 0.069.
constexpr float kReach = 0.09F;

/// The row says nothing in this column that the model has learned.
bool is_blank(double cell, const Population::Column& column) {
  if (column.kind != InputKind::kCategory || cell != kUnseen) return std::isnan(cell);
  return column.values.empty() || column.values[0] != kUnseen;
}

bool is_empty(Row row, const Population& population, const shapley::Players& players) {
  size_t expected = 0;
  size_t lacking = 0;
  bool all_missing = true;
  for (const std::vector<size_t>& features : players) {
    // Of a column that is both a category and a text, the text is the one to go by.
    const size_t j = features.back();
    const Population::Column& column = population.columns[j];
    all_missing = all_missing && std::isnan(row[j]);
    if (column.missing >= kSeldomMissing) continue;
    ++expected;
    if (is_blank(row[j], column)) ++lacking;
  }
  return all_missing || 2 * lacking > expected;
}

/// Beyond the range by more than its whole width; or, where all values are well clear of 0, smaller
/// than an eighth of the least, as kilograms are among grams.
bool is_far_out(double cell, const Population::Column& column) {
  const auto [low, high] = column.range;
  const double half_width = (high / 2) - (low / 2);
  if (!(half_width > 0)) return false;
  if (std::max((low / 2) - (cell / 2), (cell / 2) - (high / 2)) > half_width) return true;
  return column.kind == InputKind::kNumber && low > high / 16 && cell < low / 8 &&
         low - cell > 2 * column.grain;
}

/// The distance to a group is the sum, over the numbers, of how far the cell is outside the group's
/// histogram, as a share of the column's bins. Dates move on, so they do not count.
bool is_far_from_groups(Row row, const Population& population) {
  struct Place {
    size_t feature;
    float bin;
    float bins;
  };
  std::vector<Place> places;
  places.reserve(row.size());
  for (size_t j = 0; j < row.size(); ++j) {
    const Population::Column& column = population.columns[j];
    if (column.kind != InputKind::kNumber || std::isnan(row[j]) || column.values.size() < 8)
      continue;
    places.push_back(
        {j, static_cast<float>(column.bin(row[j])), static_cast<float>(column.values.size())});
  }
  const float reach = kReach * static_cast<float>(2 + places.size());
  return std::ranges::none_of(population.groups, [&](const Population::Group& group) {
    float distance = 0;
    for (const Place& place : places) {
      const Bytes& slots = group.histograms[place.feature];
      distance +=
          std::max({slots.front() - place.bin, place.bin - slots.back(), 0.0F}) / place.bins;
    }
    return distance <= reach;
  });
}

}  // namespace

Doubt doubt_about(Row row, const Population& population, const shapley::Players& players) {
  using enum Doubt::Reason;
  if (is_empty(row, population, players)) return {kEmpty};
  for (size_t j = 0; j < row.size(); ++j) {
    if (is_far_out(row[j], population.columns[j])) return {kOutOfRange, j};
  }
  return {is_far_from_groups(row, population) ? kUnfamiliar : kNone};
}

}  // namespace granulearn
