#include "explain/rules/bins.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/statistics.hpp"

namespace granulearn::rules {
namespace {

constexpr size_t kMostValues = kMissingBin - 1;

/// Bins of about equal counts. What a much repeated value takes is made up to the others.
std::vector<double> edges_of(const Grid<double>& cells, size_t input) {
  constexpr size_t kEnough = 1500;
  std::vector<double> values;
  for (size_t i = 0; i < cells.rows(); i += 1 + (cells.rows() / kEnough)) {
    values.push_back(cells(i, input));
  }
  values = sorted(std::move(values));
  std::vector<double> edges;
  size_t start = 0;
  for (size_t end = 1; end < values.size() && edges.size() < kMostValues; ++end) {
    const size_t share = (values.size() - start) / (kMissingBin - edges.size());
    // A value that fills a bin by itself starts one.
    const bool repeated = values[end] == values[std::min(end + share, values.size() - 1)];
    if (values[end - 1] == values[end] || (end - start < share && !repeated)) continue;
    edges.push_back(values[end - 1]);
    start = end;
  }
  return edges;
}

/// The commonest codes, rising.
std::vector<double> codes_of(const Grid<double>& cells, size_t input) {
  std::vector<double> rarity;
  for (size_t i = 0; i < cells.rows(); ++i) {
    if (!(cells(i, input) >= 0)) continue;
    const auto code = static_cast<size_t>(cells(i, input));
    if (code >= rarity.size()) rarity.resize(code + 1);
    rarity[code] -= 1;
  }
  std::vector<double> codes;
  for (const size_t code : order_of(rarity)) {
    if (rarity[code] < 0 && codes.size() < kMostValues) codes.push_back(static_cast<double>(code));
  }
  return sorted(std::move(codes));
}

size_t bin_of(const BinnedInput& column, double cell) {
  if (std::isnan(cell)) return kMissingBin;
  const std::vector<double>& values = column.values;
  const auto bin = static_cast<size_t>(std::ranges::lower_bound(values, cell) - values.begin());
  return column.is_category && bin < values.size() && values[bin] != cell ? values.size() : bin;
}

}  // namespace

Bins::Bins(const Evidence& evidence) : cells(evidence.cells.rows(), evidence.inputs.size()) {
  for (const size_t input : evidence.inputs) {
    const bool is_category = evidence.kinds[input] == InputKind::kCategory;
    columns.push_back(
        {input, is_category, (is_category ? codes_of : edges_of)(evidence.cells, input)});
  }
  for (size_t i = 0; i < cells.rows(); ++i) {
    for (size_t c = 0; c < columns.size(); ++c) {
      cells(i, c) =
          static_cast<std::uint8_t>(bin_of(columns[c], evidence.cells(i, columns[c].input)));
    }
  }
}

Condition Bins::condition(const Test& test) const {
  const BinnedInput& column = columns[test.column];
  const auto has = [&](size_t bin) { return (test.passes & bit(bin)) != 0; };
  Condition out;
  out.input = column.input;
  out.or_missing = has(kMissingBin);
  out.only = column.is_category ? !has(column.values.size()) : test.passes == bit(kMissingBin);
  for (size_t bin = 0; bin < column.values.size(); ++bin) {
    const double value = column.values[bin];
    if (column.is_category) {
      if (has(bin) == out.only) out.levels.push_back(static_cast<int>(value));
    } else if (has(bin) != has(bin + 1)) {
      (has(bin) ? out.at_most : out.above) = value;
    }
  }
  return out;
}

}  // namespace granulearn::rules
