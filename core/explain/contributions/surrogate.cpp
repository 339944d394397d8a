#include "explain/contributions/surrogate.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::shapley {
namespace {

constexpr int kSweeps = 4;
// Pairs are sought among so many features. A place in a pair's table has about 40 rows. On 14
// public tables, pairs raised the mean cosine with sampled values by 0.013.
constexpr size_t kPairedFeatures = 12;
constexpr size_t kMostPairs = 12;
constexpr size_t kMostPlaces = 80;
/// A term must account for so many times the variance that it would by chance.
constexpr double kSignificance = 1.5;
/// Of the mean variance of all the probes' misses: that of the made-up one.
constexpr double kLeastMiss = 0.05;

/// Backfitting (T. Hastie and R. Tibshirani, 1986, "Generalized additive models", Statistical
/// Science 1(3)): each term in turn is fitted to what the others leave of the scores.
class Backfitter {
 public:
  Backfitter(const Design& design, size_t output, const Link& link)
      : design_(&design), errors_(design.answers.rows()), places_(errors_.size()) {
    for (size_t i = 0; i < errors_.size(); ++i) errors_[i] = link.score(design.answers(i, output));
    const double centre = mean(std::span(errors_).first(design.hybrids_end));
    for (double& error : errors_) error -= centre;
  }

  /// By row of the design: the score less the terms'.
  [[nodiscard]] std::span<const double> errors() const { return errors_; }

  /// Fits a term, and gives the variance that it accounts for. A trial leaves the errors alone.
  double fit(Term& term, bool trial = false) {
    const size_t count = design_->hybrids_end;
    std::vector<double> sums(term.table.size());
    std::vector<double> rows(term.table.size(), 1e-9);
    double noise = 0;
    for (size_t i = 0; i < errors_.size(); ++i) {
      const size_t place = places_[i] = term.place(design_->bins, i);
      const double error = errors_[i] += term.table[place];
      if (i >= count) continue;
      sums[place] += error;
      rows[place] += 1;
      noise += error * error;
    }
    // Empirical Bayes: a place's mean shrinks as if it had noise / signal more rows with an error
    // of 0, where the signal is the variance between the places that chance does not account for.
    double between = 0;
    for (size_t k = 0; k < sums.size(); ++k) between += sums[k] * sums[k] / rows[k];
    noise = std::max(noise - between, 0.0) / static_cast<double>(count);
    const double chance = kSignificance * noise * static_cast<double>(sums.size());
    const double signal = (between - chance) / static_cast<double>(count);
    for (size_t k = 0; k < sums.size() && !trial; ++k) {
      term.table[k] = signal > 0 ? static_cast<float>(sums[k] / (rows[k] + (noise / signal))) : 0;
    }
    for (size_t i = 0; i < errors_.size(); ++i) errors_[i] -= term.table[places_[i]];
    return signal;
  }

  /// By player: the variance of what the terms miss in its probes. A few probes can overlook what
  /// it does in some rows only, so each also has a made-up one with a small miss.
  [[nodiscard]] std::vector<float> miss_variances(size_t players) const {
    std::vector<double> squares(players);
    std::vector<double> counts(players, 1);
    double least = 1e-12;
    for (const Design::Probe& probe : design_->probes) {
      const double miss = errors_[probe.after] - errors_[probe.before];
      squares[probe.player] += miss * miss;
      counts[probe.player] += 1;
      least += kLeastMiss * miss * miss / static_cast<double>(design_->probes.size());
    }
    std::vector<float> variances(players);
    for (size_t p = 0; p < players; ++p) {
      variances[p] = static_cast<float>((squares[p] + least) / counts[p]);
    }
    return variances;
  }

 private:
  const Design* design_;
  std::vector<double> errors_;
  std::vector<size_t> places_;
};

std::vector<Term> main_effects(const Population& population, const Players& players) {
  std::vector<Term> terms;
  for (size_t p = 0; p < players.size(); ++p) {
    for (const size_t j : players[p]) {
      const size_t bins = population.columns[j].values.size() + 1;
      Term term{{p, j, Bytes(bins)}, {p, j, Bytes(bins)}, std::vector<float>(bins)};
      for (size_t bin = 0; bin < bins; ++bin)
        term.first.offsets[bin] = static_cast<std::uint8_t>(bin);
      terms.push_back(std::move(term));
    }
  }
  return terms;
}

/// Neighbouring bins are merged into `parts`; categories are neighbours by their main effects.
Term::Side coarser(const Term& effect, const Population& population, size_t parts, size_t stride) {
  Term::Side side = effect.first;
  const size_t bins = side.offsets.size();
  const bool category = population.columns[side.feature].kind == InputKind::kCategory;
  const std::vector<size_t> order =
      category ? order_of(std::vector<double>(effect.table.begin(), effect.table.end()))
               : indices(bins);
  for (size_t k = 0; k < bins; ++k) {
    side.offsets[order[k]] = static_cast<std::uint8_t>(k * parts / bins * stride);
  }
  return side;
}

/// Of the pairs of the features about which the main effects miss most, those that account for
/// most.
std::vector<Term> best_pairs(std::span<const Term> effects, std::span<const float> misses,
                             const Population& population, Backfitter& fitter) {
  std::vector<double> keys;
  for (const Term& effect : effects) keys.push_back(misses[effect.first.player]);
  std::vector<size_t> order = descending_order_of(keys);
  order.resize(std::min(order.size(), kPairedFeatures));
  std::vector<Term> candidates;
  keys.clear();
  for (size_t a = 0; a < order.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      const Term& first = effects[order[a]];
      const Term& second = effects[order[b]];
      if (first.first.player == second.first.player) continue;
      size_t rows = first.table.size();
      size_t columns = second.table.size();
      while (rows * columns > kMostPlaces) --(rows > columns ? rows : columns);
      candidates.push_back({coarser(first, population, rows, columns),
                            coarser(second, population, columns, 1),
                            std::vector<float>(rows * columns)});
      keys.push_back(fitter.fit(candidates.back(), true));
    }
  }
  std::vector<Term> pairs;
  for (const size_t k : descending_order_of(keys)) {
    if (pairs.size() < kMostPairs && fitter.fit(candidates[k]) > 0) pairs.push_back(candidates[k]);
  }
  return pairs;
}

/// From as good as linear to strongly curved.
std::vector<Link> links_for(const Design& design, size_t output, double base, bool probability) {
  if (probability) {
    const double unit = std::max(base * (1 - base), 1e-7);
    return {{-0.01 * unit, 1 + (0.01 * unit)}, {-0.1 * unit, 1 + (0.1 * unit)}, {-unit, 1 + unit}};
  }
  Extremes range;
  for (size_t i = 0; i < design.answers.rows(); ++i) range.cover(design.answers(i, output));
  const double width = std::max({range.high - range.low, std::abs(base) * 1e-9, 1e-290});
  const double below = std::max(base - range.low, width / 1000);
  const double far = 100 * width;
  return {{base - far, base + far},
          {base - (2 * below), base + far},
          {base - (1.2 * below), base + far}};
}

}  // namespace

double Link::score(double answer) const {
  const double share = std::clamp((answer - low) / (high - low), 1e-12, 1 - 1e-12);
  return logarithm(share / (1 - share));
}

double Link::answer(double score) const { return low + ((high - low) * logistic(score)); }

Surrogate::Surrogate(const Design& design, const Population& population, const Players& players,
                     size_t output) {
  const std::vector<double>& rows = design.background.weights;
  const double all = sum(rows);
  for (size_t i = 0; i < rows.size(); ++i) base += rows[i] / all * design.answers(i, output);
  for (size_t i = 0; i < rows.size(); ++i) {
    deviation += rows[i] / all * std::abs(design.answers(i, output) - base);
  }

  // The link under which the main effects come nearest to the answers.
  std::optional<Backfitter> best;
  double least = HUGE_VAL;
  for (const Link& candidate : links_for(design, output, base, population.has_classes)) {
    Backfitter fitter(design, output, candidate);
    std::vector<Term> terms = main_effects(population, players);
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (Term& term : terms) fitter.fit(term);
    }
    double loss = 0;
    for (size_t i = 0; i < design.hybrids_end; ++i) {
      const double answer = design.answers(i, output);
      const double miss = answer - candidate.answer(candidate.score(answer) - fitter.errors()[i]);
      const double relative = miss / (deviation + 1e-300);
      loss += relative * relative;
    }
    if (best && !(loss < least)) continue;
    least = loss;
    link = candidate;
    effects = std::move(terms);
    best = std::move(fitter);
  }
  Backfitter& fitter = best.value();  // NOLINT(bugprone-unchecked-optional-access)
  pairs = best_pairs(effects, fitter.miss_variances(players.size()), population, fitter);
  for (int sweep = 0; sweep < 2; ++sweep) {
    for (Term& term : effects) fitter.fit(term);
    for (Term& term : pairs) fitter.fit(term);
  }
  miss_variances = fitter.miss_variances(players.size());

  main_variances.resize(players.size());
  for (Term& term : effects) {
    double mean = 0;
    double square = 0;
    for (size_t i = 0; i < rows.size(); ++i) {
      const double effect = term.table[term.place(design.bins, i)];
      mean += rows[i] / all * effect;
      square += rows[i] / all * effect * effect;
    }
    for (float& effect : term.table) effect -= static_cast<float>(mean);
    main_variances[term.first.player] += static_cast<float>(std::max(square - (mean * mean), 0.0));
  }
}

}  // namespace granulearn::shapley
