#include "explain/contributions/design.hpp"

#include <algorithm>
#include <bit>

namespace granulearn::shapley {
namespace {

// Together about 3,700 predictions, or what 70 rows' contributions cost. A wide table gets fewer.
constexpr size_t kBackgroundRows = 768;
constexpr size_t kHybridsPerRow = 3;
constexpr size_t kProbesPerPlayer = 32;
constexpr size_t kMostProbes = 1024;
constexpr size_t kMostCells = 400'000;

}  // namespace

Design::Design(const Population& population, const Players& players, const Answers& model) {
  const size_t width = population.columns.size();
  const size_t affordable = std::max<size_t>(kMostCells / width, 64);
  Random random(0);
  background = population.draw(std::min(kBackgroundRows, affordable), false, random);
  const Grid<double>& drawn = background.inputs.cells;
  const size_t count = drawn.rows();
  hybrids_end = count * (1 + kHybridsPerRow);
  const size_t probe_count =
      std::min({kProbesPerPlayer * players.size(), kMostProbes, 2 * affordable});

  Inputs rows = background.inputs;
  rows.cells = {hybrids_end + probe_count, width, kMissing};
  const auto copy = [&](size_t player, size_t from, size_t to) {
    for (const size_t j : players[player]) rows.cells(to, j) = drawn(from, j);
  };
  for (size_t i = 0; i < hybrids_end; ++i) {
    const size_t other = i < count ? i : random.below(count);
    for (size_t p = 0; p < players.size(); ++p)
      copy(p, random.below(2) == 0 ? other : i % count, i);
  }
  for (size_t i = hybrids_end; i < rows.rows(); ++i) {
    const Probe probe{i % players.size(), count + random.below(hybrids_end - count), i};
    std::ranges::copy(rows.cells.row(probe.before), rows.cells.row(i).begin());
    const size_t j = players[probe.player].back();
    constexpr int kTries = 64;
    for (int k = 0; k < kTries; ++k) {
      copy(probe.player, random.below(count), i);
      const double cell = rows.cells(i, j);
      if (std::bit_cast<std::uint64_t>(cell) ==
          std::bit_cast<std::uint64_t>(rows.cells(probe.before, j))) {
        continue;
      }
      probes.push_back(probe);
      break;
    }
  }

  answers = model(rows);
  bins = {width, rows.rows()};
  for (size_t j = 0; j < width; ++j) {
    for (size_t i = 0; i < rows.rows(); ++i) {
      bins(j, i) = static_cast<std::uint8_t>(population.columns[j].bin(rows.cells(i, j)));
    }
  }
}

}  // namespace granulearn::shapley
