#include "global/fit/binning.hpp"

#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "global/inner_loops.hpp"
#include "global/tuning.hpp"
#include "numeric/bins.hpp"
#include "numeric/round_numbers.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::global {
namespace {

size_t count_distinct(std::span<const double> rising) {
  size_t count = 0;
  for (size_t i = 0; i < rising.size(); ++i) count += i == 0 || rising[i] != rising[i - 1] ? 1 : 0;
  return count;
}

/// Cuts a sorted sample into the bins of a curve.
void add_ordered(Binned& binned, Curve curve, std::span<const double> rising, InputKind kind) {
  const auto by_size = static_cast<size_t>(kBinsPerRoot * std::sqrt(rising.size())) + 1;
  size_t most = std::min(by_size, curve.cycle ? kMostPhaseBins : kMostBins);
  // With few values, each has a bin: a particular price or code can have its own effect.
  const size_t distinct = count_distinct(rising);
  if (distinct <= kMostBins && 4 * distinct <= rising.size()) most = rising.size();
  std::vector<size_t> starts = bin_starts(rising, most, kFewestBinRows);
  for (const size_t start : starts) {
    curve.edges.push_back(bound_between(rising[start - 1], rising[start], kind));
  }
  curve.counts.resize(curve.edges.size() + 2);

  // A position is part rank, which suits a skewed column, and part value, which keeps a straight
  // line straight. The outermost bins' medians bound the values, so an outlier does not count.
  BinnedColumn& column = binned.columns.emplace_back();
  column.positions.resize(curve.bins());
  starts.insert(starts.begin(), 0);
  starts.push_back(rising.size());
  const auto middle = [&](size_t bin) { return (starts[bin - 1] + starts[bin]) / 2; };
  for (size_t bin = 1; bin < curve.bins() && !curve.edges.empty(); ++bin) {
    const double low = rising[middle(1)] / 2;
    const double by_value =
        ((rising[middle(bin)] / 2) - low) / ((rising[middle(curve.bins() - 1)] / 2) - low);
    column.positions[bin] = (kRankShare * share_of(middle(bin), rising.size())) +
                            (std::isfinite(by_value) ? (1 - kRankShare) * by_value : 0);
  }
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
    add_ordered(binned, {.column = column}, values, kind);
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
      if (last + 1 == kMostBands || counts[bin] < 3 * kFewestBinRows) break;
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
