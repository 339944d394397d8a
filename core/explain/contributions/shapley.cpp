#include "explain/contributions/shapley.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::shapley {
namespace {

using lanes::Floats;
using lanes::kFloats;

constexpr size_t kReferences = References::kCount;
constexpr size_t kOrders = kReferences / kFloats;

/// The predictions that one row may cost: two and a half for each player, within these bounds.
/// With the work around them, that stays under the cost of 100 at 20 players.
constexpr size_t kFewestTrials = 52;
constexpr size_t kMostTrials = 256;
// The next two were chosen by the cosine with sampled values on 14 public tables: from 0.1 to 1 for
// the first, where less was better, and from 0.4 to 3 for the second, which hardly mattered.

/// Of the variance of a player's misses, the part that is taken to be the same in all of one row's.
constexpr float kSharedMiss = 0.12F;
/// The chance that a step ends after a player of the usual doubt, among those that have much.
constexpr float kStepChance = 0.75F;

}  // namespace

Estimator::Estimator(Population population, Players players, Answers model)
    : population_(std::move(population)),
      players_(std::move(players)),
      model_(std::move(model)),
      design_(population_, players_, model_),
      fits_(design_.answers.columns()),
      orders_(kOrders, players_.size()),
      turns_(orders_),
      moves_(players_.size(), kReferences),
      doubts_(players_.size()),
      corrections_(players_.size()),
      bins_(players_.size()),
      steps_of_(players_.size(), kOrders) {
  // Each order is followed by its reverse, which evens out who comes before whom.
  Random random(0);
  for (size_t k = 0; k < kOrders; k += 2) {
    const std::vector<size_t> order = random.permutation(players_.size());
    std::ranges::copy(order, orders_.row(k).begin());
    std::ranges::reverse_copy(order, orders_.row(k + 1).begin());
  }
  for (size_t k = 0; k < kOrders; ++k) {
    for (size_t turn = 0; turn < players_.size(); ++turn) turns_(k, orders_(k, turn)) = turn;
  }
  trials_.kinds = design_.background.inputs.kinds;
}

const Estimator::Fit& Estimator::fit_for(size_t output) {
  std::optional<Fit>& fit = fits_[output];
  if (fit) return *fit;
  Surrogate surrogate(design_, population_, players_, output);
  References references(design_, surrogate, players_.size(), output);
  return fit.emplace(Fit{std::move(surrogate), std::move(references)});
}

void Estimator::read_row(Row row, const Fit& fit) {
  const Term* term = fit.surrogate.effects.data();
  for (size_t p = 0; p < players_.size(); ++p) {
    const float variance = fit.surrogate.main_variances[p];
    float effect = 0;
    doubts_[p] = kSharedMiss * fit.surrogate.miss_variances[p];
    for (const size_t j : players_[p]) {
      const Population::Column& column = population_.columns[j];
      const size_t bin = column.bin(row[j]);
      const bool missing = bin == column.values.size();
      const bool exact = missing ? std::isnan(row[j]) : column.values[bin] == row[j];
      effect += (term++)->table[bin];
      bins_[p] = exact ? static_cast<std::int32_t>(bin) : -2;
      // The outer bins of a number are wide, and a rare category has no bin at all.
      const bool outer = bin == 0 || bin + 1 >= column.values.size();
      if (missing ? !exact || column.missing < 0.01F : !exact && outer) {
        doubts_[p] += variance + (effect * effect);
      } else if (!exact) {
        doubts_[p] += variance / 100;
      }
    }
    for (size_t r = 0; r < kReferences; r += kFloats) {
      lanes::store(&moves_(p, r), effect - lanes::load(&fit.references.effects(p, r)));
    }
  }
}

/// Whichever of a pair's players comes first moves from the reference's place in its table to a
/// mixed one, and the other from there to the row's.
void Estimator::add_pairs(Row row, const Fit& fit) {
  const auto offset = [&](const Term::Side& side) -> size_t {
    return side.offsets[population_.columns[side.feature].bin(row[side.feature])];
  };
  const std::uint8_t* firsts = fit.references.offsets.data();
  for (const Term& pair : fit.surrogate.pairs) {
    const std::uint8_t* const seconds = firsts + kReferences;
    const float* const table = pair.table.data();
    const size_t first = offset(pair.first);
    const size_t second = offset(pair.second);
    const float end = table[first + second];
    for (size_t k = 0; k < kOrders; ++k) {
      const bool leads = turns_(k, pair.first.player) < turns_(k, pair.second.player);
      float* const leader = &moves_((leads ? pair.first : pair.second).player, 0);
      float* const follower = &moves_((leads ? pair.second : pair.first).player, 0);
      const float* const mixed = table + (leads ? first : second);
      const std::uint8_t* const others = leads ? seconds : firsts;
      for (size_t r = k * kFloats; r < (k + 1) * kFloats; ++r) {
        leader[r] += mixed[others[r]] - table[firsts[r] + seconds[r]];
        follower[r] += end - mixed[others[r]];
      }
    }
    firsts = seconds + kReferences;
  }
}

/// A step ends after a player with a chance in proportion to the deviation of its effect (Neyman
/// allocation), so players of little doubt share steps, and one whose cell does not change has
/// none.
void Estimator::plan_paths(Row row, const Fit& fit) {
  const size_t count = players_.size();
  std::vector<float> chances(count);
  float roots = 0;
  float squares = 0;
  for (size_t p = 0; p < count; ++p) {
    roots += chances[p] = std::sqrt(doubts_[p]);
    squares += doubts_[p];
  }
  const size_t budget = std::clamp(5 * count / 2, kFewestTrials, kMostTrials);
  // At least four paths, however many players there are.
  const float factor =
      std::min(kStepChance * roots / squares, static_cast<float>(budget) / (4 * roots));
  for (float& chance : chances) chance = std::min(chance * factor, 1.0F);

  const Inputs& background = design_.background.inputs;
  const size_t width = row.size();
  std::vector<double>& cells = cells_;
  cells.clear();
  std::vector<double> own(row.cells.begin(), row.cells.end());
  std::vector<double> hybrid(width);
  const auto adopt_texts = [&](Row source, std::span<double> copy) {
    for (size_t j = 0; j < width; ++j) {
      if (trials_.kinds[j] != InputKind::kText || std::isnan(source[j])) continue;
      copy[j] = static_cast<double>(trials_.texts.size());
      trials_.texts.push_back(source.text(j));
    }
  };
  trials_.texts = {};
  adopt_texts(row, own);
  steps_.clear();
  paths_ = 0;
  std::vector<float> dues(count, 0.5F);
  for (size_t p = 0; p < count; ++p) dues[p] = static_cast<float>(p * 5 % 8) / 8;
  const auto typical = static_cast<size_t>(roots * factor / 4);
  for (size_t path = 0; path < kOrders && (cells.size() / width) + typical < budget; ++path) {
    const size_t r = kFloats * path;
    const Row reference = background.row(fit.references.rows[r]);
    std::ranges::copy(reference.cells, hybrid.begin());
    adopt_texts(reference, hybrid);
    Step step{.reference = r};
    bool due = false;
    for (const size_t p : orders_.row(path)) {
      steps_of_(p, path) = -1;
      if (bins_[p] == fit.references.bins(p, r)) continue;
      if (due) {
        cells.insert(cells.end(), hybrid.begin(), hybrid.end());
        steps_.push_back(std::exchange(step, {.reference = r}));
      }
      for (const size_t j : players_[p]) hybrid[j] = own[j];
      steps_of_(p, path) = static_cast<std::int32_t>(steps_.size());
      step.expected += moves_(p, r);
      step.variance += fit.surrogate.miss_variances[p];
      due = (dues[p] += chances[p]) >= 1;
      if (due) dues[p] -= 1;
    }
    step.last = true;
    if (step.variance > 0) steps_.push_back(step);
    ++paths_;
  }
  trials_.cells = {cells.size() / width, width};
  std::ranges::copy(cells, trials_.cells.data());
}

void Estimator::walk_model(const Fit& fit, size_t output, float score) {
  const Grid<double> answers = model_(trials_);
  size_t trial = 0;
  float before = 0;
  bool first = true;
  for (Step& step : steps_) {
    if (first) before = fit.references.scores[step.reference];
    const float after =
        step.last ? score : static_cast<float>(fit.surrogate.link.score(answers(trial++, output)));
    step.miss = after - before - step.expected;
    step.weight = fit.references.weights[step.reference] * kReferences / step.variance;
    before = after;
    first = step.last;
  }
}

/// Ridge regression, by Gauss-Seidel sweeps, of the steps' misses on their players: the corrections
/// minimise sum(weight * miss^2) + sum(correction^2 / doubt).
void Estimator::regress_misses() {
  std::ranges::fill(corrections_, 0);
  constexpr int kSweeps = 3;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (size_t p = 0; p < players_.size(); ++p) {
      const std::span<const std::int32_t> own = steps_of_.row(p).first(paths_);
      float precision = 1 / doubts_[p];
      float pull = -corrections_[p] * precision;
      for (const std::int32_t s : own) {
        if (s < 0) continue;
        precision += steps_[s].weight;
        pull += steps_[s].weight * steps_[s].miss;
      }
      const float change = pull / precision;
      corrections_[p] += change;
      for (const std::int32_t s : own) {
        if (s >= 0) steps_[s].miss -= change;
      }
    }
  }
}

/// Four paths at a time. Each goes from the model's score for its reference to that for the row:
/// what the effects leave of the way is shared among the players by their variance.
void Estimator::walk_surrogate(const Fit& fit, float score, std::span<double> values) const {
  const size_t count = players_.size();
  const Exponential exponential(-80);
  const auto answer_at = [&](Floats at) {
    return 1 / (1 + exponential(lanes::least(-at, lanes::splat(80))));
  };
  std::vector<Floats> sums(count);
  std::vector<Floats> changes(count);
  for (size_t r = 0; r < kReferences; r += kFloats) {
    Floats at = lanes::load(&fit.references.scores[r]);
    Floats gap = score - at;
    Floats variance = lanes::splat(1e-30F);
    for (size_t p = 0; p < count; ++p) {
      const auto same = lanes::load<lanes::Ints>(&fit.references.bins(p, r)) == bins_[p];
      changes[p] = same ? Floats{} : lanes::splat(1);
      gap -= changes[p] * (corrections_[p] + lanes::load(&moves_(p, r)));
      variance += changes[p] * fit.surrogate.miss_variances[p];
    }
    gap /= variance;
    const Floats weight = lanes::load(&fit.references.weights[r]);
    Floats before = answer_at(at);
    for (const size_t p : orders_.row(r / kFloats)) {
      at += changes[p] * (corrections_[p] + lanes::load(&moves_(p, r)) +
                          (gap * fit.surrogate.miss_variances[p]));
      const Floats after = answer_at(at);
      sums[p] += weight * (after - before);
      before = after;
    }
  }
  for (size_t p = 0; p < count; ++p) {
    values[p] = lanes::lane_sum(sums[p])[0] * (fit.surrogate.link.high - fit.surrogate.link.low);
  }
}

double Estimator::explain(Row row, size_t output, double answer, std::span<double> values) {
  const Fit& fit = fit_for(output);
  const auto score = static_cast<float>(fit.surrogate.link.score(answer));
  read_row(row, fit);
  add_pairs(row, fit);
  plan_paths(row, fit);
  walk_model(fit, output, score);
  regress_misses();
  walk_surrogate(fit, score, values);

  // The references' mean answer is not quite the base, and single precision is not quite exact.
  double size = 0;
  for (double& value : values) size += std::abs(value = std::isfinite(value) ? value : 0);
  const double rest = answer - fit.surrogate.base - sum(values);
  for (double& value : values) {
    value += rest * (size > 0 ? std::abs(value) / size : 1 / static_cast<double>(values.size()));
  }
  return fit.surrogate.base;
}

}  // namespace granulearn::shapley
