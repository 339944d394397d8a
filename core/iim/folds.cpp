#include "iim/folds.hpp"

#include <algorithm>
#include <cassert>

#include "base/random.hpp"
#include "iim/tuning.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// Each row's place on a ring, from which every fold takes a run of places. For a time series, the
/// stretches of time are dealt round the ring, so that a run has early and late ones.
std::vector<size_t> places_of(size_t rows, std::span<const double> times) {
  std::vector<size_t> places = indices(rows);
  if (times.empty()) return places;
  const std::vector<size_t> order = order_of(times.first(rows));
  constexpr size_t kStride = 11;  // Shares no factor with the stretches, so each comes once.
  size_t place = 0;
  for (size_t k = 0; k < kStretches; ++k) {
    const size_t stretch = ((k * kStride) + (kStride / 2)) % kStretches;
    for (size_t i = stretch * rows / kStretches; i < (stretch + 1) * rows / kStretches; ++i)
      places[order[i]] = place++;
  }
  assert(place == rows);
  return places;
}

}  // namespace

std::vector<Fold> make_folds(std::span<const size_t> originals, size_t distinct,
                             std::span<const double> times, bool stopping) {
  const auto split =
      *std::ranges::find_if(kSplits, [&](const Split& s) { return distinct < s.below; });
  const size_t count = std::min(split.folds, distinct);
  const std::vector<size_t> places = places_of(distinct, times);
  std::vector<Fold> folds(count);
  for (size_t k = 0; k < count; ++k) {
    const size_t start = k * distinct / count;
    const size_t room = ((k + 1) * distinct / count) - start;
    // Two rows stay to learn from, or one of two.
    const size_t calibrating =
        std::min({(distinct + split.calibration_parts - 1) / split.calibration_parts, room,
                  kMostHeldRows, distinct - 1});
    const size_t spare = distinct - calibrating - std::min<size_t>(distinct - calibrating, 2);
    const size_t validating =
        stopping ? std::min({(distinct + split.validation_parts - 1) / split.validation_parts,
                             kMostHeldRows, spare})
                 : 0;
    for (size_t row = 0; row < originals.size(); ++row) {
      const size_t place = (places[originals[row]] + distinct - start) % distinct;
      if (place < calibrating) {
        folds[k].calibration.push_back(row);
      } else {
        (place < calibrating + validating ? folds[k].validation : folds[k].training).push_back(row);
      }
    }
  }
  return folds;
}

}  // namespace granulearn::iim
