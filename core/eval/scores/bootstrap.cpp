#include "eval/scores/bootstrap.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {

size_t most_buckets(const Scorer& scorer) {
  // An interval's width from k buckets is off by about 1 / sqrt(2 k): 3% at 500, and 10% at 50.
  // Between the two, a resample is held to 20,000 additions.
  return std::clamp<size_t>(20'000 / scorer.tally_size(), 50, 500);
}

Task<std::vector<Estimate>> estimates(const Scorer& scorer, const Grid<double>& tallies,
                                      std::uint32_t seed) {
  constexpr size_t kResamples = 1000;  // The usual number for a 95% interval.
  Tally whole(tallies.columns());
  std::vector<size_t> filled;
  for (size_t bucket = 0; bucket < tallies.rows(); ++bucket) {
    add_to(whole, tallies.row(bucket));
    if (tallies(bucket, 0) > 0) filled.push_back(bucket);  // The first sum counts rows.
  }
  const Scores means = scorer.scores(whole);

  Random random(seed);
  Grid<double> draws(means.size(), kResamples);
  for (size_t draw = 0; draw < kResamples; ++draw) {
    Tally resample(tallies.columns());
    for (size_t i = 0; i < filled.size(); ++i) {
      add_to(resample, tallies.row(filled[random.below(filled.size())]));
    }
    const Scores scores = scorer.scores(resample);
    for (size_t s = 0; s < scores.size(); ++s) draws(s, draw) = scores[s];
    if (draw % 32 == 0) co_await Progress{share_of(draw, kResamples)};
  }

  std::vector<Estimate> out(means.size());
  for (size_t s = 0; s < means.size(); ++s) {
    const auto row = draws.row(s);
    const std::vector<double> rising = sorted({row.begin(), row.end()});
    // Resampling inflates the calibration error, which could leave the mean outside its interval.
    out[s] = {.mean = means[s],
              .lower = std::min(means[s], quantile(rising, 0.025)),
              .upper = std::max(means[s], quantile(rising, 0.975))};
  }
  co_return out;
}

}  // namespace granulearn
