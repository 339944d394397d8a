// From a sample of rows to a `Population`.
#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/bins.hpp"
#include "numeric/lanes.hpp"
#include "numeric/statistics.hpp"
#include "prep/population/grouping.hpp"
#include "prep/population/population.hpp"
#include "prep/tokens.hpp"

namespace granulearn {
namespace {

using Column = Population::Column;
using Sample = std::span<const WeightedRow>;

// These keep a population of 20 columns to a few kB in a gzipped file.
constexpr size_t kMostBins = 32;
constexpr size_t kMostCategories = 60;
constexpr size_t kMostWords = 255;
constexpr size_t kWordsOfText = 24;
constexpr size_t kMostGroups = 32;
constexpr size_t kMostHistograms = 2000;
/// A smaller group is not cut off, though a class may be one.
constexpr size_t kFewestInPart = 8;
/// Groups are told apart by so many of a column's commonest categories, or words.
constexpr size_t kCategoryAxes = 3;
constexpr size_t kWordAxes = 24;

/// A column of the sample. A row has one bin, or a text any number of words.
struct Binned {
  Bytes bins;
  std::vector<Bytes> words;
};

/// The places of the counts that are high enough to be kept, the highest first.
std::vector<size_t> commonest(std::span<const double> counts, size_t most) {
  std::vector<size_t> order = descending_order_of(counts);
  while (!order.empty() && (order.size() > most || counts[order.back()] < kFewestRows)) {
    order.pop_back();
  }
  return order;
}

/// Wider by a little, so that neither end is a row's value unless it is a round one.
Extremes rounded_outward(Extremes range) {
  const double width = (range.high / 16) - (range.low / 16);
  if (!(width > 0)) return range;
  const double step = std::ldexp(1.0, std::ilogb(width));
  const double low = std::floor(range.low / step) * step;
  // That a column is positive, and about how small it gets, tells when it is in the wrong unit.
  return {range.low > 0 && low < range.low / 2 ? std::ldexp(1.0, std::ilogb(range.low)) : low,
          std::ceil(range.high / step) * step};
}

/// `cells` of numbers or dates.
void bin_numbers(std::span<const double> cells, Column& column, Bytes& bins) {
  const std::vector<double> rising = sorted({cells.begin(), cells.end()});
  if (rising.size() < kFewestRows) {
    column.range = {};
    return;
  }
  const bool date = column.kind == InputKind::kDate;
  column.grain = date ? kDay : 1;
  for (const double value : rising) {
    if (std::round(value / column.grain) * column.grain == value) continue;
    column.grain = date ? kDay / 24 : 0;
    break;
  }
  column.range.cover(rising.front());
  column.range.cover(rising.back());
  column.range = rounded_outward(column.range);
  std::vector<size_t> ends = bin_starts(rising, kMostBins, kFewestRows);
  ends.push_back(rising.size());
  std::vector<double> edges;
  size_t start = 0;
  for (const size_t end : ends) {
    double value = 0;
    for (size_t i = start; i < end; ++i) value += rising[i] / static_cast<double>(end - start);
    if (column.grain > 0) value = std::round(value / column.grain) * column.grain;
    column.exact.push_back(rising[start] == rising[end - 1] ? 1 : 0);
    column.values.push_back(column.exact.back() != 0 ? rising[start] : value);
    edges.push_back(rising[end - 1]);
    start = end;
  }
  for (size_t i = 0; i < cells.size(); ++i) {
    bins[i] =
        static_cast<std::uint8_t>(std::isnan(cells[i]) ? edges.size() : bin_of(edges, cells[i]));
  }
}

void bin_categories(std::span<const double> cells, Column& column, Bytes& bins) {
  std::vector<double> counts;
  double others = 0;
  for (const double cell : cells) {
    others += std::isnan(cell) ? 0 : 1;
    if (!(cell >= 0)) continue;
    const auto code = static_cast<size_t>(cell);
    if (code >= counts.size()) counts.resize(code + 1);
    counts[code] += 1;
  }
  for (const size_t code : commonest(counts, kMostCategories)) {
    column.values.push_back(static_cast<double>(code));
    others -= counts[code];
  }
  if (others > 0) column.values.push_back(kUnseen);
  column.values = sorted(std::move(column.values));
  column.exact.assign(column.values.size(), 1);
  column.range = {};
  for (size_t i = 0; i < cells.size(); ++i) {
    bins[i] = static_cast<std::uint8_t>(column.bin(cells[i]));
  }
}

void find_words(Sample sample, size_t j, Column& column, std::vector<Bytes>& words) {
  Tokenizer tokenizer;
  Dictionary all;
  std::vector<double> counts;
  std::vector<size_t> last_rows;
  std::vector<std::vector<size_t>> texts(sample.size());
  for (size_t i = 0; i < sample.size(); ++i) {
    if (j >= sample[i].row.size()) continue;
    tokenizer.split(sample[i].row.text(j));
    for (size_t w = 0; w < tokenizer.word_count(); ++w) {
      const auto word = static_cast<size_t>(all.add(tokenizer.word(w)));
      counts.resize(all.size());
      last_rows.resize(all.size(), SIZE_MAX);
      if (std::exchange(last_rows[word], i) == i) continue;
      counts[word] += 1;
      texts[i].push_back(word);
    }
  }
  std::vector<size_t> places(all.size(), kMostWords);
  for (const size_t word : commonest(counts, kMostWords)) {
    places[word] = column.words.size();
    column.words.push_back(all.words()[word]);
  }
  column.range = {};
  words.resize(sample.size());
  for (size_t i = 0; i < sample.size(); ++i) {
    for (const size_t word : texts[i]) {
      if (places[word] < kMostWords && words[i].size() < kWordsOfText) {
        words[i].push_back(static_cast<std::uint8_t>(places[word]));
      }
    }
  }
}

Binned bin_column(Sample sample, size_t j, Column& column) {
  Binned binned{.bins = Bytes(sample.size())};
  std::vector<double> cells(sample.size());
  double missing = 0;
  double all = 0;
  for (size_t i = 0; i < sample.size(); ++i) {
    cells[i] = j < sample[i].row.size() ? sample[i].row[j] : kMissing;
    missing += std::isnan(cells[i]) ? sample[i].weight : 0;
    all += sample[i].weight;
  }
  column.missing = static_cast<float>(all > 0 ? missing / all : 1);
  if (column.kind == InputKind::kText) {
    find_words(sample, j, column, binned.words);
  } else {
    (column.kind == InputKind::kCategory ? bin_categories : bin_numbers)(cells, column,
                                                                         binned.bins);
  }
  return binned;
}

size_t axes_of(const Column& column) {
  if (column.kind == InputKind::kText) return kWordAxes;
  return column.kind == InputKind::kCategory ? kCategoryAxes : 1;
}

/// The rows as points: numbers by their rank, and a flag for each of the commonest categories and
/// words. A number target is one more axis, and the longest.
Grid<float> points_of(const Population& population, std::span<const Binned> binned, Sample sample) {
  size_t width = 1;
  for (const Column& column : population.columns) width += axes_of(column);
  Grid<float> points(sample.size(), lanes::padded(width));
  size_t axis = 1;
  for (size_t j = 0; j < binned.size(); ++j) {
    const Column& column = population.columns[j];
    std::vector<double> counts(column.values.size() + 1);
    for (const size_t bin : binned[j].bins) counts[bin] += 1;
    std::vector<float> ranks(counts.size());
    double below = 0;
    for (size_t bin = 0; bin < counts.size(); below += counts[bin++]) {
      ranks[bin] = static_cast<float>(((2 * below) + counts[bin]) / sample.size());
    }
    const std::vector<size_t> order = descending_order_of(counts);
    for (size_t i = 0; i < sample.size(); ++i) {
      float* const point = &points(i, axis);
      if (column.kind == InputKind::kText) {
        for (const size_t word : binned[j].words[i]) point[word % kWordAxes] = 1;
      } else if (column.kind != InputKind::kCategory) {
        *point = ranks[binned[j].bins[i]];
      } else {
        for (size_t k = 0; k < std::min(kCategoryAxes, order.size()); ++k) {
          point[k] = order[k] == binned[j].bins[i] ? 1 : 0;
        }
      }
    }
    axis += axes_of(column);
  }
  if (population.has_classes) return points;
  std::vector<double> targets;
  for (const WeightedRow& row : sample) targets.push_back(row.target);
  float rank = 0;
  for (const size_t i : order_of(targets)) points(i, 0) = rank += 4.0F / sample.size();
  return points;
}

/// Systematic sampling: a bin gets its share of the slots, to within one, and on average exactly.
Bytes histogram_of(const Binned& binned, const RowGroup& rows, Sample sample, double total,
                   size_t bins, Random& random) {
  std::vector<double> weights(bins);
  for (const size_t i : rows) {
    if (binned.words.empty()) {
      weights[binned.bins[i]] += sample[i].weight;
    } else {
      for (const size_t word : binned.words[i]) weights[word] += sample[i].weight;
    }
  }
  Bytes slots;
  slots.reserve(Population::kSlots);
  // Clear of 0 and 1, so that rounding errors neither add a slot nor lose one.
  double due = 0.001 + (0.998 * random.uniform());
  for (size_t bin = 0; bin < bins; ++bin) {
    due += Population::kSlots * weights[bin] / total;
    slots.resize(static_cast<size_t>(due), static_cast<std::uint8_t>(bin));
  }
  return slots;
}

}  // namespace

Population Population::of(std::span<const InputKind> kinds, Sample sample, bool has_classes,
                          std::span<const Extremes> ranges) {
  Population out{.has_classes = has_classes};
  std::vector<Binned> binned;
  for (size_t j = 0; j < kinds.size(); ++j) {
    Column& column = out.columns.emplace_back();
    column.kind = kinds[j];
    if (j < ranges.size()) column.range = ranges[j];
    binned.push_back(bin_column(sample, j, column));
  }

  std::vector<RowGroup> groups;
  for (size_t i = 0; i < sample.size(); ++i) {
    const size_t label = has_classes ? static_cast<size_t>(sample[i].target) : 0;
    if (label >= groups.size()) groups.resize(label + 1);
    groups[label].push_back(i);
  }
  std::erase_if(groups, [](const RowGroup& rows) { return rows.size() < kFewestRows; });
  const size_t most =
      std::min(std::max(kMostGroups, 2 * groups.size()), kMostHistograms / (kinds.size() + 1));
  divide_groups(points_of(out, binned, sample), most, kFewestInPart, groups);

  Random random(0);
  for (const RowGroup& rows : groups) {
    Group& group = out.groups.emplace_back();
    for (const size_t i : rows) group.rows += sample[i].weight;
    for (const size_t i : rows) group.target += sample[i].weight / group.rows * sample[i].target;
    if (has_classes) group.target = sample[rows[0]].target;
    for (size_t j = 0; j < kinds.size(); ++j) {
      const Column& column = out.columns[j];
      const size_t bins = column.words.size() + column.values.size() + 1;
      group.histograms.push_back(histogram_of(binned[j], rows, sample, group.rows, bins, random));
    }
  }
  return out;
}

}  // namespace granulearn
