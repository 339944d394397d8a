#include "eval/bootstrap.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

void add_to(Tally& sum, std::span<const double> tally) {
  for (size_t i = 0; i < tally.size(); ++i) sum[i] += tally[i];
}

}  // namespace

size_t most_buckets(const Scorer& scorer) {
  return std::clamp<size_t>(20'000 / scorer.tally_size(), 50, 500);
}

Task<Value> estimates(const Scorer& scorer, const Grid<double>& tallies, std::uint32_t seed) {
  constexpr size_t kResamples = 1000;
  Tally whole(tallies.columns());
  std::vector<size_t> filled;
  for (size_t bucket = 0; bucket < tallies.rows(); ++bucket) {
    add_to(whole, tallies.row(bucket));
    if (tallies(bucket, 0) > 0) filled.push_back(bucket);  // The first sum counts rows.
  }
  const std::vector<double> means = scorer.scores(whole);

  Random random(seed);
  Grid<double> draws(means.size(), kResamples);
  for (size_t draw = 0; draw < kResamples; ++draw) {
    Tally sum(tallies.columns());
    for (size_t i = 0; i < filled.size(); ++i) {
      add_to(sum, tallies.row(filled[random.below(filled.size())]));
    }
    const std::vector<double> scores = scorer.scores(sum);
    for (size_t s = 0; s < scores.size(); ++s) draws(s, draw) = scores[s];
    if (draw % 32 == 0) co_await Progress{share_of(draw, kResamples)};
  }

  Value out;
  for (size_t s = 0; s < means.size(); ++s) {
    const auto row = draws.row(s);
    const std::vector<double> rising = sorted({row.begin(), row.end()});
    // Resampling inflates the calibration error, which could leave the mean outside its interval.
    out.at(scorer.names()[s]) = object({{"mean", means[s]},
                                        {"lower", std::min(means[s], quantile(rising, 0.025))},
                                        {"upper", std::max(means[s], quantile(rising, 0.975))}});
  }
  co_return out;
}

}  // namespace granulearn
