#include "explain/rules/bins.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/bins.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::rules {
namespace {

constexpr size_t kMostValues = kMissingBin - 1;

std::vector<double> edges_of(const Grid<double>& cells, size_t input) {
  constexpr size_t kEnough = 1500;
  std::vector<double> values;
  for (size_t i = 0; i < cells.rows(); i += 1 + (cells.rows() / kEnough)) {
    values.push_back(cells(i, input));
  }
  values = sorted(std::move(values));
  std::vector<double> edges;
  for (const size_t start : bin_starts(values, kMostValues + 1)) edges.push_back(values[start - 1]);
  return edges;
}

/// The commonest codes, rising.
std::vector<double> codes_of(const Grid<double>& cells, size_t input) {
  std::vector<double> counts;
  for (size_t i = 0; i < cells.rows(); ++i) {
    if (!(cells(i, input) >= 0)) continue;
    const auto code = static_cast<size_t>(cells(i, input));
    if (code >= counts.size()) counts.resize(code + 1);
    counts[code] += 1;
  }
  std::vector<double> codes;
  for (const size_t code : descending_order_of(counts)) {
    if (counts[code] > 0 && codes.size() < kMostValues) codes.push_back(static_cast<double>(code));
  }
  return sorted(std::move(codes));
}

size_t bin_in(const BinnedInput& column, double cell) {
  if (std::isnan(cell)) return kMissingBin;
  const std::vector<double>& values = column.values;
  const size_t bin = bin_of(values, cell);
  return column.is_category && bin < values.size() && values[bin] != cell ? values.size() : bin;
}

}  // namespace

Bins::Bins(const Evidence& evidence) {
  for (size_t input = 0; input < evidence.kinds.size(); ++input) {
    if (evidence.kinds[input] == InputKind::kText) continue;
    const bool is_category = evidence.kinds[input] == InputKind::kCategory;
    columns.push_back(
        {input, is_category, (is_category ? codes_of : edges_of)(evidence.cells, input)});
  }
  cells = {evidence.cells.rows(), columns.size()};
  for (size_t i = 0; i < cells.rows(); ++i) {
    for (size_t c = 0; c < columns.size(); ++c) {
      cells(i, c) =
          static_cast<std::uint8_t>(bin_in(columns[c], evidence.cells(i, columns[c].input)));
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
