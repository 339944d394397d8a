// Equal rows are found by hashing. They are then taken for copies on either of two kinds of
// evidence: they agree in more columns than it takes to tell them from all other rows, or the whole
// table is there several times over. The limits below are round numbers chosen by reasoning.
#include "prep/copies.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "base/random.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

/// A match that is less likely than this is not put down to chance.
constexpr double kMostChance = 0.01;
/// The rows from which the frequency of a value is estimated: enough to see `kMostChance`.
constexpr size_t kSampleRows = 256;
/// The bytes in about eight words. Two people seldom write the same text of this length.
constexpr size_t kLongText = 48;

/// The inputs and, as one more column, the target, as numbers that are equal where the cells are.
class Cells {
 public:
  Cells(const Inputs& inputs, std::span<const double> targets)
      : inputs_(inputs), targets_(targets), text_codes_(inputs.texts.size()) {
    Dictionary texts;
    for (size_t i = 0; i < text_codes_.size(); ++i) text_codes_[i] = texts.add(inputs.texts[i]);
  }

  [[nodiscard]] size_t columns() const { return inputs_.kinds.size() + 1; }

  [[nodiscard]] double at(size_t row, size_t column) const {
    const bool input = column < inputs_.kinds.size();
    const double cell = input ? inputs_.cells(row, column) : targets_[row];
    if (std::isnan(cell)) return INFINITY;
    if (input && inputs_.kinds[column] == InputKind::kText) {
      return text_codes_[static_cast<size_t>(cell)];
    }
    return cell + 0.0;  // Turns -0 into 0.
  }

  [[nodiscard]] bool has_long_text(size_t row) const {
    for (size_t j = 0; j < inputs_.kinds.size() && !text_codes_.empty(); ++j) {
      if (inputs_.kinds[j] == InputKind::kText && inputs_.row(row).text(j).size() >= kLongText) {
        return true;
      }
    }
    return false;
  }

 private:
  const Inputs& inputs_;
  std::span<const double> targets_;
  std::vector<std::int32_t> text_codes_;
};

std::uint64_t hash_with(std::uint64_t hash, double cell) {
  const auto bits = std::bit_cast<std::uint64_t>(cell);
  hash = (hash ^ bits ^ (bits >> 32U)) * 0x9E3779B97F4A7C15ULL;
  return (hash ^ (hash >> 29U)) + 1;
}

/// Numbers the distinct hashes from 0, in order of arrival.
size_t code_of(std::uint64_t hash, Dictionary& seen) {
  return static_cast<size_t>(seen.add({reinterpret_cast<const char*>(&hash), sizeof hash}));
}

/// All the rows that are equal to one row.
struct Pattern {
  size_t first = 0;
  size_t rows = 0;
  size_t originals = 0;  ///< How many separate cases they stand for.
};

/// For each repeated pattern, how many columns of `order` it takes to tell it from every other.
/// This is partition refinement; a part is dropped once it holds no repeated pattern.
std::vector<size_t> identifying_depths(const Cells& cells, std::span<const Pattern> patterns,
                                       std::span<const size_t> order) {
  std::vector<size_t> depths(patterns.size(), order.size());
  std::vector<size_t> open = indices(patterns.size());
  std::vector<std::uint64_t> prefixes(patterns.size());
  std::vector<size_t> part_of(patterns.size());
  for (size_t depth = 0; depth < order.size() && !open.empty(); ++depth) {
    Dictionary seen;
    std::vector<size_t> members(open.size());
    std::vector<size_t> repeats(open.size());
    for (const size_t p : open) {
      prefixes[p] = hash_with(prefixes[p], cells.at(patterns[p].first, order[depth]));
      part_of[p] = code_of(prefixes[p], seen);
      members[part_of[p]] += 1;
      repeats[part_of[p]] += patterns[p].rows - 1;
    }
    std::erase_if(open, [&](size_t p) {
      if (members[part_of[p]] == 1) depths[p] = depth + 1;
      return members[part_of[p]] == 1 || repeats[part_of[p]] == 0;
    });
  }
  return depths;
}

/// The repeated patterns that chance does not explain.
///
/// Columns are taken from the most varied to the least. Once the first few have told a pattern from
/// all the others, a separate case that met it in those would still have to meet it in the rest,
/// with a chance of about the product of those cells' frequencies. Leaving the first columns out of
/// the product is what keeps related columns from making a common row look unlikely.
std::vector<size_t> unlikely_patterns(const Cells& cells, std::span<const Pattern> patterns) {
  const std::vector<size_t> sample = Random(1).sample(patterns.size(), kSampleRows);
  std::vector<std::vector<double>> rising(cells.columns());
  const auto frequency = [&](size_t column, double cell) {
    const size_t equal = std::ranges::equal_range(rising[column], cell).size();
    return static_cast<double>(std::max<size_t>(equal, 1)) / static_cast<double>(sample.size());
  };
  std::vector<double> sameness(cells.columns());
  for (size_t j = 0; j < cells.columns(); ++j) {
    for (const size_t p : sample) rising[j].push_back(cells.at(patterns[p].first, j));
    rising[j] = sorted(std::move(rising[j]));
    // Equal pairs: each value makes one with every earlier value of its run.
    for (size_t i = 1, run = 0; i < sample.size(); ++i) {
      run = rising[j][i] == rising[j][i - 1] ? run + 1 : 0;
      sameness[j] += static_cast<double>(run);
    }
  }
  const std::vector<size_t> order = order_of(sameness);
  const std::vector<size_t> depths = identifying_depths(cells, patterns, order);

  std::vector<size_t> unlikely;
  for (size_t p = 0; p < patterns.size(); ++p) {
    if (patterns[p].rows == 1) continue;
    double chance = cells.has_long_text(patterns[p].first) ? 0 : 1;
    for (size_t k = depths[p]; k < order.size() && chance >= kMostChance; ++k) {
      chance *= frequency(order[k], cells.at(patterns[p].first, order[k]));
    }
    if (chance < kMostChance) unlikely.push_back(p);
  }
  return unlikely;
}

/// Sets each pattern's `originals`.
void count_originals(const Cells& cells, size_t rows, std::span<Pattern> patterns) {
  // Chance does not make the counts of many patterns all multiples of one number. A balanced
  // experiment does, but it has few patterns for its replicates.
  size_t times = 0;
  for (const Pattern& pattern : patterns) times = std::gcd(times, pattern.rows);
  if (patterns.size() < std::max<size_t>(30, 10 * times)) times = 1;

  size_t repeated = 0;
  for (Pattern& pattern : patterns) {
    pattern.originals = pattern.rows / times;
    repeated += pattern.originals > 1 ? 1 : 0;
    pattern.rows = pattern.originals;
  }
  if (repeated == 0) return;

  // Where most matches are plainly by chance, the few that look unlikely are the tail of those.
  const std::vector<size_t> unlikely = unlikely_patterns(cells, patterns);
  if (4 * unlikely.size() < repeated) return;
  // One pattern that fills a tenth of the table is a common case, such as an idle account.
  const size_t most_rows = std::max<size_t>(20, rows / times / 10);
  for (const size_t p : unlikely) {
    if (patterns[p].rows <= most_rows) patterns[p].originals = 1;
  }
}

}  // namespace

Copies find_copies(const Inputs& inputs, std::span<const double> targets) {
  assert(targets.size() == inputs.rows());
  const size_t rows = targets.size();
  const Cells cells(inputs, targets);
  std::vector<size_t> pattern_of(rows);
  std::vector<Pattern> patterns;
  Dictionary seen;
  for (size_t i = 0; i < rows; ++i) {
    std::uint64_t hash = 0;
    for (size_t j = 0; j < cells.columns(); ++j) hash = hash_with(hash, cells.at(i, j));
    pattern_of[i] = code_of(hash, seen);
    if (pattern_of[i] == patterns.size()) patterns.push_back({.first = i});
    patterns[pattern_of[i]].rows += 1;
  }
  if (patterns.size() == rows) return {};
  count_originals(cells, rows, patterns);

  // A pattern's first rows are its originals, and its later rows are dealt to them in turn.
  std::vector<size_t> starts{0};
  for (const Pattern& pattern : patterns) starts.push_back(starts.back() + pattern.originals);
  if (starts.back() == rows) return {};
  Copies copies{.count = rows - starts.back(), .originals = std::vector<size_t>(rows)};
  std::vector<size_t> kept(starts.back());
  std::vector<size_t> met(patterns.size());
  for (size_t i = 0; i < rows; ++i) {
    const size_t p = pattern_of[i];
    const size_t turn = met[p]++;
    if (turn < patterns[p].originals) kept[starts[p] + turn] = i;
    copies.originals[i] = kept[starts[p] + (turn % patterns[p].originals)];
  }
  return copies;
}

}  // namespace granulearn
