#include "explain/rules/bounds.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/round_numbers.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::rules {
namespace {

/// What a rounder bound may cost, as a share of the price of a condition.
constexpr double kTolerance = 0.5;

/// The distinct values of the points that a bound decides, rising, and for each the gain of a
/// bound just above it.
struct Profile {
  std::vector<double> values;
  std::vector<double> gains;
};

/// `gains` is by point: what the rule earns over the rules after it, or 0 if it is not reached.
Profile profile_of(const Rule& unbounded, size_t input, double sign, std::span<const double> gains,
                   const Grid<double>& cells) {
  std::vector<double> values;
  std::vector<double> stakes;
  for (size_t i = 0; i < cells.rows(); ++i) {
    if (gains[i] == 0 || std::isnan(cells(i, input)) || !unbounded.holds(cells.row(i))) continue;
    values.push_back(cells(i, input));
    stakes.push_back(sign * gains[i]);
  }
  Profile profile;
  double sum = 0;
  for (const size_t i : order_of(values)) {
    if (profile.values.empty() || profile.values.back() != values[i]) {
      profile.values.push_back(values[i]);
      profile.gains.push_back(0);
    }
    profile.gains.back() = sum += stakes[i];
  }
  return profile;
}

/// A short bound in the stretch around the best one where the gain is all but the same.
double best_bound(const Profile& profile, InputKind kind) {
  const std::span<const double> gains(profile.gains.data(), profile.gains.size() - 1);
  size_t first = first_greatest(gains);
  size_t last = first;
  const double enough = gains[first] - kTolerance;
  while (first > 0 && gains[first - 1] >= enough) --first;
  while (last + 1 < gains.size() && gains[last + 1] >= enough) ++last;
  return bound_between(profile.values[first], profile.values[last + 1], kind);
}

std::vector<double> gains_of(std::span<const Rule> rules, size_t place, const Evidence& evidence) {
  std::vector<double> gains(evidence.cells.rows());
  const std::span<const Rule> later = rules.subspan(place + 1);
  for (size_t i = 0; i < gains.size(); ++i) {
    const std::span<const double> row = evidence.cells.row(i);
    if (first_match(rules, row) < place) continue;
    gains[i] = evidence.earnings(i, rules[place].label) -
               evidence.earnings(i, later[first_match(later, row)].label);
  }
  return gains;
}

void move_bounds(std::span<Rule> rules, const Evidence& evidence) {
  for (size_t place = 0; place + 1 < rules.size(); ++place) {
    const std::vector<double> gains = gains_of(rules, place, evidence);
    for (Condition& condition : rules[place].conditions) {
      for (const double sign : {-1, 1}) {
        double& bound = sign > 0 ? condition.at_most : condition.above;
        if (std::isinf(bound)) continue;
        const double binned = std::exchange(bound, sign * HUGE_VAL);
        const Profile profile =
            profile_of(rules[place], condition.input, sign, gains, evidence.cells);
        bound = profile.values.size() < 2 ? binned
                                          : best_bound(profile, evidence.kinds[condition.input]);
      }
    }
  }
}

double gain_of(const Rule& rule, std::span<const double> gains, const Grid<double>& cells) {
  double sum = 0;
  for (size_t i = 0; i < gains.size(); ++i) {
    if (gains[i] != 0 && rule.holds(cells.row(i))) sum += gains[i];
  }
  return sum;
}

/// Drops the conditions and rules that no longer pay their price, and says whether there were any.
bool trim(std::vector<Rule>& rules, const Evidence& evidence) {
  bool trimmed = false;
  for (size_t place = rules.size() - 1; place-- > 0;) {
    const std::vector<double> gains = gains_of(rules, place, evidence);
    std::vector<Condition>& conditions = rules[place].conditions;
    double gain = gain_of(rules[place], gains, evidence.cells);
    for (size_t c = conditions.size(); c-- > 0 && conditions.size() > 1;) {
      Rule shorter = rules[place];
      shorter.conditions.erase(shorter.conditions.begin() + c);
      const double left = gain_of(shorter, gains, evidence.cells);
      if (gain - left >= 1) continue;
      conditions = std::move(shorter.conditions);
      gain = left;
      trimmed = true;
    }
    if (gain >= kRulePrice + static_cast<double>(conditions.size())) continue;
    rules.erase(rules.begin() + place);
    trimmed = true;
  }
  return trimmed;
}

}  // namespace

void round_bounds(std::vector<Rule>& rules, const Evidence& evidence) {
  constexpr int kMostRounds = 3;
  move_bounds(rules, evidence);
  for (int i = 0; i < kMostRounds && trim(rules, evidence); ++i) move_bounds(rules, evidence);
}

}  // namespace granulearn::rules
