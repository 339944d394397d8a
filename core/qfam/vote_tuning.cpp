#include <algorithm>
#include <cmath>

#include "numeric/statistics.hpp"
#include "qfam/adam.hpp"
#include "qfam/lanes.hpp"
#include "qfam/vote.hpp"

namespace granulearn::qfam {
namespace {

constexpr size_t kTuningSteps = 150;
constexpr size_t kBatch = 32;
constexpr double kTuningRate = 0.2;

/// The strengths of the priors.
constexpr float kTraitPull = 1;
constexpr float kClassPull = 4;
constexpr float kSharpnessPull = 4;

/// Gradient steps on the likelihood of the trials' labels, from the default rule and pulled back
/// toward it when trials are few. A share of the labels is taken to be random, and is estimated
/// too, so that wrong labels do not blur the vote.
class Tuner {
 public:
  explicit Tuner(size_t classes) : biases_(classes), reaches_(classes), sums_(classes) {
    rule_.biases.resize(classes);
    rule_.reaches.resize(classes);
  }

  [[nodiscard]] const VoteRule& rule() const { return rule_; }
  void add_slopes(const Trial& trial);
  /// `prior` is the share of all trials that the slopes came from.
  void step(float rate, float prior);

 private:
  VoteRule rule_;
  std::array<Tuned, 8> weights_;  ///< Changes to the defaults.
  std::vector<Tuned> biases_;
  std::vector<Tuned> reaches_;
  Tuned sharpness_;           ///< Its logarithm.
  Tuned noise_{.value = -3};  ///< Its log odds.
  std::vector<float> votes_;
  std::vector<double> sums_;
};

void Tuner::add_slopes(const Trial& trial) {
  rule_.weigh(trial.ballots, votes_, sums_);
  const auto truth = static_cast<size_t>(trial.label);
  double all = 0;
  for (const double sum : sums_) all += rule_.sharpened(sum);
  if (all == 0) return;
  const double noise = rule_.noise;
  const double guess = 1 / static_cast<double>(sums_.size());
  const double chance = rule_.sharpened(sums_[truth]) / all;
  const double likelihood = ((1 - noise) * chance) + (noise * guess) + 1e-9;
  noise_.slope -= static_cast<float>(noise * (1 - noise) * (guess - chance) / likelihood);
  const double genuine = (1 - noise) * chance / likelihood;
  // Each sum gives way to the loss's slope in it.
  for (size_t label = 0; label < sums_.size(); ++label) {
    const double sum = sums_[label];
    if (sum == 0) continue;
    const double error = (rule_.sharpened(sum) / all) - (label == truth ? 1 : 0);
    const double slope = genuine * error * rule_.sharpness;
    sharpness_.slope += static_cast<float>(slope * logarithm(sum));
    sums_[label] = slope / sum;
  }
  std::array<Floats, 2> slopes{};
  for (size_t i = 0; i < trial.ballots.size(); ++i) {
    const Ballot& ballot = trial.ballots[i];
    const auto label = static_cast<size_t>(ballot.label);
    const auto slope = static_cast<float>(sums_[label] * votes_[i]);
    for (size_t v = 0; v < 2; ++v) slopes[v] += slope * load<Floats>(&ballot.traits[4 * v]);
    biases_[label].slope += slope;
    reaches_[label].slope += slope * ballot.traits[Ballot::kDistance];
  }
  for (size_t t = 0; t < weights_.size(); ++t) weights_[t].slope += slopes[t / 4][t % 4];
}

void Tuner::step(float rate, float prior) {
  const auto moved = [&](Tuned& tuned, float pull, float pace) {
    tuned.slope += prior * pull * tuned.value;
    tuned.step(rate * pace);
    return tuned.value;
  };
  const VoteRule start;
  for (size_t t = 0; t < Ballot::kRemoteness; ++t) {
    // Excesses are small where there are many axes, so their weight has far to go.
    const bool free = t == Ballot::kExcess;
    rule_.weights[t] =
        start.weights[t] + moved(weights_[t], kTraitPull * (free ? 0.2F : 1), free ? 3 : 1);
  }
  for (size_t label = 0; label < biases_.size(); ++label) {
    rule_.biases[label] = moved(biases_[label], kClassPull, 1);
    rule_.reaches[label] = moved(reaches_[label], kClassPull, 1);
  }
  rule_.sharpness = exponential(moved(sharpness_, kSharpnessPull, 0.5F));
  rule_.noise = 1 / (1 + exponential(-least(moved(noise_, 0, 2), 2.0F)));
}

float familiar_distance(const std::vector<Trial>& trials) {
  std::vector<double> distances;
  distances.reserve(trials.size());
  for (const Trial& trial : trials) distances.push_back(least_distance(trial.ballots));
  return static_cast<float>(std::clamp(1.25 * quantile(sorted(distances), 0.99), 1.5, 3.9));
}

}  // namespace

Task<VoteRule> tune_vote(const std::vector<Trial>& trials, size_t classes, double choice_weight) {
  Tuner tuner(classes);
  const size_t batch = std::min(kBatch, trials.size());
  const size_t steps = std::min(kTuningSteps, trials.size());
  for (size_t step = 0; step < steps; ++step) {
    co_await Progress{share_of(step, steps)};
    for (size_t k = 0; k < batch; ++k) tuner.add_slopes(trials[(step * batch + k) % trials.size()]);
    tuner.step(static_cast<float>(kTuningRate * (1 - share_of(step, steps))),
               static_cast<float>(share_of(batch, trials.size())));
  }
  VoteRule rule = tuner.rule();
  const auto emphasis = static_cast<float>(std::sqrt((1 - choice_weight) / (1 - kChoiceWeight)));
  rule.weights[Ballot::kSupport] *= emphasis;
  rule.weights[Ballot::kTrust] *= emphasis;
  if (!trials.empty()) rule.familiar = familiar_distance(trials);
  co_return rule;
}

}  // namespace granulearn::qfam
