#include "data/cell_loops.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/strings.hpp"
#include "numeric/lanes.hpp"

namespace granulearn {
namespace {

template <class T>
std::vector<T> picked(const std::vector<T>& cells, std::span<const size_t> chosen) {
  std::vector<T> out(cells.empty() ? 0 : chosen.size());
  for (size_t i = 0; i < out.size(); ++i) out[i] = cells[chosen[i]];
  return out;
}

}  // namespace

std::vector<double> pick(const std::vector<double>& cells, std::span<const size_t> chosen) {
  return picked(cells, chosen);
}

std::vector<std::int32_t> pick(const std::vector<std::int32_t>& cells,
                               std::span<const size_t> chosen) {
  return picked(cells, chosen);
}

std::vector<size_t> count_codes(std::span<const std::int32_t> codes, size_t levels) {
  std::vector<size_t> counts(levels);
  for (const std::int32_t code : codes) {
    if (code != kNoCode) ++counts[code];
  }
  return counts;
}

Extent extent_of(std::span<const double> numbers) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  using lanes::Doubles;
  Doubles counts{};
  Doubles low = {kInfinity, kInfinity};
  Doubles high = -low;
  const auto add = [&](Doubles pair) {
    // NOLINTNEXTLINE(misc-redundant-expression): only NaN differs from itself
    counts += pair == pair ? Doubles{1, 1} : Doubles{};
    low = lanes::least(low, pair);
    high = lanes::greatest(high, pair);
  };
  for (size_t i = 0; i + 1 < numbers.size(); i += 2) add(lanes::load<Doubles>(&numbers[i]));
  if (numbers.size() % 2 == 1)
    add(Doubles{numbers.back(), std::numeric_limits<double>::quiet_NaN()});
  return {.count = static_cast<size_t>(counts[0] + counts[1]),
          .low = std::min(low[0], low[1]),
          .high = std::max(high[0], high[1])};
}

size_t blank_out(std::span<double> numbers, double code) {
  size_t count = 0;
  for (double& number : numbers) {
    count += number == code ? 1 : 0;
    number = number == code ? std::numeric_limits<double>::quiet_NaN() : number;
  }
  return count;
}

bool all_whole(std::span<const double> numbers) {
  return std::ranges::none_of(numbers, [](double number) { return std::floor(number) < number; });
}

size_t count_distinct(std::span<const double> numbers, size_t enough) {
  Dictionary seen;
  for (size_t i = 0; i < numbers.size() && seen.size() < enough; ++i) {
    if (!std::isnan(numbers[i])) seen.add_bits(numbers[i]);
  }
  return seen.size();
}

void decode(std::span<const std::int32_t> codes, std::span<const double> values,
            std::span<double> numbers) {
  for (size_t i = 0; i < codes.size(); ++i) {
    if (codes[i] != kNoCode) numbers[i] = values[codes[i]];
  }
}

Grid<double> interleave(std::span<const double* const> columns, size_t rows) {
  constexpr size_t kBlock = 64;  // Rows that stay in the cache until all their cells are written.
  Grid<double> out(rows, columns.size());
  for (size_t start = 0; start < rows; start += kBlock) {
    const size_t end = std::min(rows, start + kBlock);
    for (size_t j = 0; j < columns.size(); ++j) {
      for (size_t i = start; i < end; ++i) out(i, j) = columns[j][i];
    }
  }
  return out;
}

}  // namespace granulearn
