// Which pairs get a table, and when. The greedy choice is lazy: a pair's gain is measured again
// only when the round's least gain has come down to what it last was.
#include <cmath>

#include "global/fit/fold.hpp"
#include "global/fit/rectangles.hpp"
#include "global/tuning.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::global {
namespace {

class Visitor {
 public:
  explicit Visitor(Fold& fold)
      : fold_(fold), noise_(fold.dispersion()), cells_(fold.residuals.rows) {}

  /// Takes up to so many steps for each output, and notes the gain that is left.
  void visit(Candidate& candidate, size_t steps) {
    Pair& pair = candidate.pair;
    const Curve& first = fold_.binned.curves[pair.first];
    const Curve& second = fold_.binned.curves[pair.second];
    cross(bands_of(pair.first), bands_of(pair.second), second.band_count(), cells_);
    Residuals& residuals = fold_.residuals;
    const Table sums = residuals.sums(cells_.data(), first.band_count() * second.band_count());
    const Boosted boosted =
        boost_rectangles(first, second, sums,
                         {.outputs = residuals.outputs,
                          .ridge = kPairRidge,
                          .least_gain = static_cast<float>(fold_.weights.least_gain * noise_),
                          .longest = residuals.link == Link::kIdentity ? HUGE_VALF : kLongestVisit,
                          .most_steps = steps});
    candidate.gain = boosted.gain / noise_;
    if (boosted.change.rows() == 0) return;
    if (pair.weights.rows() == 0) pair.weights = Table(sums.rows(), residuals.width());
    pair.weights.add(boosted.change);
    residuals.add(cells_.data(), boosted.change);
  }

 private:
  const std::uint8_t* bands_of(size_t curve) {
    std::vector<std::uint8_t>& bands = fold_.bands[curve];
    if (bands.empty()) {
      bands.resize(cells_.size());
      const std::uint8_t* of_bin = fold_.binned.curves[curve].bands.data();
      const std::uint32_t* bins = fold_.binned.columns[curve].bins.data();
      for (std::uint8_t& band : bands) band = of_bin[*bins++];
    }
    return bands.data();
  }

  Fold& fold_;
  double noise_;
  std::vector<std::uint32_t> cells_;
};

}  // namespace

Task<> Fold::nominate_pairs() {
  std::vector<double> evidence;
  evidence.reserve(weights.smoothings.size());
  for (const Smoothing& smoothing : weights.smoothings) evidence.push_back(smoothing.evidence);
  std::vector<size_t> chosen = descending_order_of(evidence);
  chosen.resize(std::min(chosen.size(), kMostPaired));
  bands.resize(evidence.size());
  Visitor visitor(*this);
  for (const size_t first : chosen) {
    for (const size_t second : chosen) {
      if (first >= second) continue;
      visitor.visit(weights.candidates.emplace_back(Candidate{{first, second}}), 0);
      co_await Progress{share_of(2 * weights.candidates.size(), chosen.size() * chosen.size())};
    }
  }
}

Task<size_t> Fold::boost_pairs() {
  std::vector<double> gains;
  size_t tables = 0;
  for (const Candidate& candidate : weights.candidates) {
    gains.push_back(candidate.gain);
    tables += candidate.pair.weights.rows() > 0 ? 1 : 0;
  }
  Visitor visitor(*this);
  size_t visits = 0;
  for (const size_t i : descending_order_of(gains)) {
    if (gains[i] < weights.least_gain) break;
    Candidate& candidate = weights.candidates[i];
    const bool is_new = candidate.pair.weights.rows() == 0;
    if (is_new && tables == kMostPairs) continue;
    visitor.visit(candidate, kPairSteps);
    tables += is_new && candidate.pair.weights.rows() > 0 ? 1 : 0;
    ++visits;
    co_await Progress{share_of(visits, gains.size())};
  }
  co_return visits;
}

}  // namespace granulearn::global
