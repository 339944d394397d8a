#include "explain/rules/rule.hpp"

#include <algorithm>

namespace granulearn::rules {

bool Condition::holds(double cell) const {
  if (std::isnan(cell)) return or_missing;
  return cell > above && cell <= at_most && std::ranges::binary_search(levels, cell) == only;
}

bool Rule::holds(std::span<const double> row) const {
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    return condition.holds(row[condition.input]);
  });
}

size_t first_match(std::span<const Rule> rules, std::span<const double> row) {
  size_t place = 0;
  while (!rules[place].holds(row)) ++place;
  return place;
}

}  // namespace granulearn::rules
