#include "data/summary.hpp"

#include <algorithm>

#include "data/cell_loops.hpp"
#include "data/schema/labels.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

Value histogram_of(const std::vector<double>& rising) {
  constexpr double kMostBins = 24;
  Value::List bins;
  if (rising.empty()) return bins;
  double low = rising.front();
  double high = rising.back();
  double count = low == high ? 1 : std::min(kMostBins, std::ceil(std::sqrt(rising.size())) + 1);
  if (high - low < kMostBins && all_whole(rising)) {  // A bin around each whole number.
    count = high - low + 1;
    low -= 0.5;
    high += 0.5;
  }
  auto start = rising.begin();
  for (int bin = 0; bin < count; ++bin) {
    const double to = std::lerp(low, high, (bin + 1) / count);
    const auto end = bin + 1 == count ? rising.end() : std::lower_bound(start, rising.end(), to);
    bins.push_back(
        object({{"from", std::lerp(low, high, bin / count)}, {"to", to}, {"count", end - start}}));
    start = end;
  }
  return bins;
}

Value summarize_numbers(const Column& column) {
  const std::vector<double> rising = sorted(column.numbers);
  const auto at = [&](double share) {
    return rising.empty() ? Value() : Value(quantile(rising, share));
  };
  return object({{"min", at(0)},
                 {"median", at(0.5)},
                 {"mean", rising.empty() ? Value() : Value(mean(rising))},
                 {"max", at(1)},
                 {"histogram", histogram_of(rising)}});
}

Value summarize_labels(const Column& column) {
  constexpr size_t kMostListed = 100;
  const std::vector<size_t> counts = count_codes(column.codes, column.levels.size());
  Value::List top;
  size_t distinct = 0;
  for (const size_t level : by_frequency(counts)) {
    if (counts[level] == 0 || ++distinct > kMostListed) continue;
    top.push_back(object({{"value", column.label(level)}, {"count", counts[level]}}));
  }
  return object({{"distinct", distinct}, {"top", std::move(top)}});
}

}  // namespace

Value summarize(const Column& column) {
  Value out = column.is_numeric() ? summarize_numbers(column) : summarize_labels(column);
  out.at("type") = kColumnTypes[static_cast<size_t>(column.type)];
  return out;
}

}  // namespace granulearn
