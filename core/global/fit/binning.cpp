#include "global/fit/binning.hpp"

#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "global/inner_loops.hpp"
#include "global/tuning.hpp"
#include "numeric/bins.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/round_numbers.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::global {
namespace {

size_t count_distinct(std::span<const double> rising) {
  size_t count = 0;
  for (size_t i = 0; i < rising.size(); ++i) count += i == 0 || rising[i] != rising[i - 1] ? 1 : 0;
  return count;
}

/// Cuts the first and the last bin into ranges of 3, 6, 12 ... rows from the ends inward. A rare
/// class often lies in the last few rows of a column. A number gains nothing: there, a few large
/// errors bend the curve.
std::vector<size_t> with_fine_tails(std::span<const double> rising,
                                    std::span<const size_t> starts) {
  std::vector<size_t> fine;
  const auto add = [&](size_t start) {
    const size_t last = fine.empty() ? 0 : fine.back();
    if (start >= last + kFewestRows && rising[start - 1] != rising[start]) fine.push_back(start);
  };
  if (starts.empty()) return fine;
  for (size_t rows = kFewestRows; 2 * rows <= starts.front(); rows *= 2) add(rows);
  fine.insert(fine.end(), starts.begin(), starts.end());
  size_t rows = kFewestRows;
  while (2 * rows <= rising.size() - starts.back()) rows *= 2;
  while ((rows /= 2) >= kFewestRows) add(rising.size() - rows);
  return fine;
}

/// A position is part rank, which suits a skewed column, and part value, which keeps a straight
/// line straight. Values are measured in the range of the middle 99% of the rows. They count in
/// full within that of the median, and by their logarithm beyond, so that an outlier does not
/// flatten the rest.
std::vector<double> positions_of(std::span<const double> rising, std::vector<size_t> starts) {
  std::vector<double> positions = {0};
  if (starts.empty()) return {0, 0};
  starts.insert(starts.begin(), 0);
  starts.push_back(rising.size());
  const auto half_at = [&](size_t bin) { return rising[(starts[bin] + starts[bin + 1]) / 2] / 2; };
  double range = (quantile(rising, 0.995) / 2) - (quantile(rising, 0.005) / 2);
  if (!(range > 0)) range = half_at(starts.size() - 2) - half_at(0);
  for (size_t bin = 0; bin + 1 < starts.size(); ++bin) {
    const double apart = (half_at(bin) - (rising[rising.size() / 2] / 2)) / range;
    const double size =
        std::abs(apart) <= 1 ? std::abs(apart) : 1 + logarithm(std::min(1e3, std::abs(apart)));
    const double rank = share_of(starts[bin] + starts[bin + 1], 2 * rising.size());
    positions.push_back((kRankShare * rank) +
                        (range > 0 ? (1 - kRankShare) * std::copysign(size, apart) : 0));
  }
  return positions;
}

/// Cuts a sorted sample into the bins of a curve.
void add_ordered(Binned& binned, Curve curve, std::span<const double> rising, InputKind kind,
                 bool fine_tails = false) {
  const auto by_size = static_cast<size_t>(kBinsPerRoot * std::sqrt(rising.size())) + 1;
  size_t most = std::min(by_size, curve.cycle ? kMostPhaseBins : kMostBins);
  // With few values, each has a bin: a particular price or code can have its own effect.
  const size_t distinct = count_distinct(rising);
  if (distinct <= kMostBins && 4 * distinct <= rising.size()) most = rising.size();
  std::vector<size_t> starts = bin_starts(rising, most, kFewestRows);
  if (fine_tails) starts = with_fine_tails(rising, starts);
  for (const size_t start : starts) {
    curve.edges.push_back(bound_between(rising[start - 1], rising[start], kind));
  }
  curve.counts.resize(curve.edges.size() + 2);
  binned.columns.push_back({.positions = positions_of(rising, std::move(starts))});
  binned.curves.push_back(std::move(curve));
}

void add_column(Binned& binned, const Problem& problem, size_t column,
                std::span<const size_t> sample, size_t width) {
  const Inputs& inputs = *problem.inputs;
  const InputKind kind = inputs.kinds[column];
  if (kind == InputKind::kText) return;
  if (kind == InputKind::kCategory) {
    double last = kUnseen;
    for (size_t i = 0; i < inputs.rows(); ++i) last = std::max(last, inputs.cells(i, column));
    Curve& curve = binned.curves.emplace_back(Curve{.column = column, .ordered = false});
    curve.counts.resize(std::min(static_cast<size_t>(last + 3), (kMostWeights / width) + 2));
    binned.columns.emplace_back();
    return;
  }
  std::vector<double> values;
  values.reserve(sample.size());
  for (const size_t row : sample) values.push_back(inputs.cells(row, column));
  values = sorted(std::move(values));
  if (kind == InputKind::kNumber || problem.terms.trends) {
    add_ordered(binned, {.column = column}, values, kind, problem.classes > 0);
  }
  if (kind != InputKind::kDate || !problem.terms.cycles) return;
  for (const Cycle cycle : cycles_in(values)) {
    std::vector<double> phases = values;
    for (double& phase : phases) phase = phase_of(cycle, phase);
    // The hours of a day have a curve of their own, so the week needs only its days.
    Curve curve{.column = column, .cycle = cycle};
    if (cycle == Cycle::kWeek) {
      for (double& phase : phases) phase = std::floor(phase * 7);
    }
    add_ordered(binned, std::move(curve), sorted(std::move(phases)), InputKind::kNumber);
    if (cycle != Cycle::kWeek) continue;
    // Each edge is then the last instant of a day.
    for (double& edge : binned.curves.back().edges) edge = ((std::floor(edge) + 1) / 7) - 1e-10;
  }
}

/// Band 0 is for missing cells. An ordered curve's other bands hold about equally many rows. The
/// commonest categories have a band each, and band 1 takes the rest.
void add_bands(Curve& curve, size_t most) {
  const std::vector<double> counts(curve.counts.begin(), curve.counts.end());
  const double rows = sum(counts);
  curve.bands.assign(curve.bins(), 1);
  curve.bands[Curve::kMissingBin] = 0;
  size_t last = 1;
  if (curve.ordered) {
    double left = rows - counts[0];
    double filled = 0;
    for (size_t bin = 1; bin < curve.bins(); ++bin) {
      const bool full = filled + (counts[bin] / 2) > left / static_cast<double>(most - last);
      if (filled > 0 && last + 1 < most && (full || curve.bins() <= most)) {
        left -= std::exchange(filled, 0);
        ++last;
      }
      filled += counts[bin];
      curve.bands[bin] = static_cast<std::uint8_t>(last);
    }
  } else {
    for (const size_t bin : descending_order_of(counts)) {
      if (last + 1 == kMostBands || counts[bin] < 3 * kFewestRows) break;
      if (bin > Curve::kUnseenBin) curve.bands[bin] = static_cast<std::uint8_t>(++last);
    }
  }
  std::vector<double> in_band(last + 1);
  for (size_t bin = 0; bin < curve.bins(); ++bin) in_band[curve.bands[bin]] += counts[bin];
  for (const double count : in_band) curve.band_shares.push_back(static_cast<float>(count / rows));
}

}  // namespace

Task<Binned> bin_inputs(const Problem& problem, size_t width) {
  const Inputs& inputs = *problem.inputs;
  const size_t rows = inputs.rows();
  const std::vector<size_t> sample =
      rows <= kSampleRows ? indices(rows) : Random(problem.seed, 1).sample(rows, kSampleRows);
  Binned all;
  for (size_t column = 0; column < inputs.kinds.size(); ++column) {
    add_column(all, problem, column, sample, width);
    co_await Progress{0.4 * share_of(column, inputs.kinds.size())};
  }

  // Block by block, as the cells lie row by row and the bins column by column.
  constexpr size_t kBlock = 1024;
  for (BinnedColumn& column : all.columns) column.bins.resize(rows);
  for (size_t start = 0; start < rows; start += kBlock) {
    for (size_t c = 0; c < all.curves.size(); ++c) {
      count_into_bins(
          all.curves[c], inputs.cells, start,
          std::span(all.columns[c].bins).subspan(start, std::min(kBlock, rows - start)));
      co_await Progress{0.4 + (0.6 * share_of(start, rows))};
    }
  }

  const auto by_size = static_cast<size_t>(kBandsPerRoot * std::sqrt(rows));
  Binned varying;
  for (size_t c = 0; c < all.curves.size(); ++c) {
    Curve& curve = all.curves[c];
    if (std::ranges::count_if(curve.counts, [](float count) { return count > 0; }) < 2) continue;
    curve.weights = Table(curve.bins(), width);
    add_bands(curve, std::clamp<size_t>(by_size, 6, kMostBands));
    varying.curves.push_back(std::move(curve));
    varying.columns.push_back(std::move(all.columns[c]));
  }
  co_return varying;
}

}  // namespace granulearn::global
