#include "data/schema/association.hpp"

#include <algorithm>
#include <utility>

#include "numeric/bins.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {

Association::Association(const Outcomes& outcomes) {
  std::vector<double> quartiles;
  if (!outcomes.are_classes) {
    const std::vector<double> rising = sorted({outcomes.values.begin(), outcomes.values.end()});
    for (const size_t start : bin_starts(rising, 4)) quartiles.push_back(rising[start - 1]);
  }
  Dictionary codes;
  for (const double value : outcomes.values) {
    classes_.push_back(codes.add_bits(
        outcomes.are_classes ? value : static_cast<double>(bin_of(quartiles, value))));
    shares_.resize(codes.size());
    shares_[classes_.back()] += 1 / static_cast<double>(outcomes.values.size());
  }
  double cubes = 0;
  for (const double share : shares_) {
    chance_ += share * share;
    cubes += share * share * share;
  }
  variance_ = chance_ - (2 * cubes) + (chance_ * chance_);
}

void Association::add(std::string_view key, size_t row) {
  const auto code = static_cast<size_t>(keys_.add(key));
  if (code == last_rows_.size()) return last_rows_.push_back(row);
  const size_t other = std::exchange(last_rows_[code], row);
  if (other == row) return;
  const std::int32_t a = classes_[row];
  const std::int32_t b = classes_[other];
  const double score = (a == b ? 1 : 0) - shares_[a] - shares_[b] + chance_;
  pairs_ += 1;
  sum_ += score;
  sum_of_squares_ += score * score;
}

bool Association::is_significant() const {
  // Chance gets this far, in standard deviations, in one column of 4,000.
  constexpr double kDeviations = 3.5;
  // With rare classes the scores are skewed, and either estimate alone can be far too small.
  const double variance = std::max(sum_of_squares_, pairs_ * variance_);
  return shares_.size() > 1 && sum_ > 0 && sum_ * sum_ > kDeviations * kDeviations * variance;
}

}  // namespace granulearn
