#include "qfam/vote/calibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {

Calibrator::Calibrator(VoteRule first, size_t classes)
    : parameters(kBiases + (2 * classes)),
      rule(first),
      first_(std::move(first)),
      shares_(classes),
      chances_(classes) {
  rule.biases.resize(classes);
  rule.reaches.resize(classes);
}

void Calibrator::apply() {
  const auto change = [&](size_t index) { return parameters[index].value; };
  for (size_t t = 0; t < kBoxWeight; ++t) rule.weights[t] = first_.weights[t] + change(t);
  rule.box_weight = first_.box_weight + change(kBoxWeight);
  rule.global_weight = first_.global_weight + change(kGlobalWeight);
  rule.floor = static_cast<float>(first_.floor * exponential(change(kLogFloor)));
  const double odds = first_.noise / (1.0 - first_.noise) * exponential(change(kNoiseOdds));
  rule.noise = static_cast<float>(odds / (1 + odds));
  const size_t classes = shares_.size();
  for (size_t c = 0; c < classes; ++c) {
    rule.biases[c] = change(kBiases + c);
    rule.reaches[c] = change(kBiases + classes + c);
  }
}

double Calibrator::add_gradient(const Trial& trial) {
  const auto add = [&](size_t index, double gradient) {
    parameters[index].gradient += static_cast<float>(trial.weight * gradient);
  };
  const size_t classes = shares_.size();
  rule.weigh(trial.ballots, votes_, shares_);
  rule.blend(shares_, trial.scores, chances_);
  was_right_ = first_greatest(chances_) == trial.label;
  const double noise = rule.noise;
  const double guess = 1 / static_cast<double>(classes);
  const double chance = chances_[trial.label];
  const double likelihood = ((1 - noise) * chance) + (noise * guess);
  add(kNoiseOdds, noise * (1 - noise) * (chance - guess) / likelihood);

  // The derivative by a class's log-odds is the softmax's usual error, times the posterior chance
  // that the label is not noise. `chances_` then takes the derivative by the class's share V.
  const double genuine = (1 - noise) * chance / likelihood;
  double mean_by_share = 0;
  for (size_t c = 0; c < classes; ++c) {
    const double error = genuine * (chances_[c] - (c == trial.label ? 1 : 0));
    add(kGlobalWeight, error * trial.scores[c]);
    if (shares_[c] == 0) continue;
    add(kBoxWeight, error * logarithm(1 + (shares_[c] / rule.floor)));
    chances_[c] = error * rule.box_weight / (shares_[c] + rule.floor);
    mean_by_share += chances_[c] * shares_[c];
  }
  add(kLogFloor, -mean_by_share);
  std::array<lanes::Floats, 2> by_trait{};
  for (size_t i = 0; i < trial.ballots.size(); ++i) {
    const Ballot& ballot = trial.ballots[i];
    const auto c = static_cast<size_t>(ballot.label);
    const auto by_log_vote = static_cast<float>(votes_[i] * (chances_[c] - mean_by_share));
    for (size_t v = 0; v < 2; ++v) by_trait[v] += by_log_vote * lanes::load(&ballot.traits[4 * v]);
    add(kBiases + c, by_log_vote);
    add(kBiases + classes + c, by_log_vote * ballot.traits[Ballot::kDistance]);
  }
  for (size_t t = 0; t < kBoxWeight; ++t) add(t, by_trait[t / 4][t % 4]);
  return -logarithm(likelihood);
}

void Calibrator::step(float rate, float share) {
  // The precision of each parameter's Gaussian prior, and its pace. Excesses are small where there
  // are many axes, so their weight has far to go.
  struct Prior {
    float precision;
    float pace;
  };
  static constexpr std::array<Prior, kBiases + 1> kPriors = {{{1, 1},
                                                              {0.2F, 3},
                                                              {1, 1},
                                                              {1, 1},
                                                              {1, 1},
                                                              {1, 1},
                                                              {12, 0.25F},
                                                              {12, 0.25F},
                                                              {0.5F, 1},
                                                              {0.1F, 2},
                                                              {4, 1}}};
  adam_.next_step();
  for (size_t index = 0; index < parameters.size(); ++index) {
    const Prior& prior = kPriors[std::min<size_t>(index, kBiases)];
    Parameter& parameter = parameters[index];
    parameter.gradient += share * prior.precision * parameter.value;
    parameter.step(adam_, rate * prior.pace);
  }
  const auto hold = [&](size_t index, float low, float high) {
    parameters[index].value = std::clamp(parameters[index].value, low, high);
  };
  // The boxes keep some say, so that what a stream teaches them can show. Without a global stage,
  // its weight stays 0.
  hold(kBoxWeight, 0.05F - first_.box_weight, 10);
  hold(kGlobalWeight, -first_.global_weight, first_.global_weight > 0 ? 10 : 0);
  hold(kLogFloor, -6, 4);
  hold(kNoiseOdds, -7, 6);
  apply();
}

Task<Calibration> calibrate(std::span<const Trial> trials, VoteRule first, size_t classes,
                            size_t steps) {
  Calibrator calibrator(std::move(first), classes);
  const size_t batch = std::min(tuning::kCalibrationBatch, trials.size());
  steps = std::min(steps, trials.size());
  for (size_t step = 0; step < steps; ++step) {
    co_await Progress{0.8 * share_of(step, steps)};
    for (size_t k = 0; k < batch; ++k) {
      calibrator.add_gradient(trials[((step * batch) + k) % trials.size()]);
    }
    calibrator.step(static_cast<float>(tuning::kCalibrationRate * (1 - share_of(step, steps))),
                    static_cast<float>(share_of(batch, trials.size())));
  }
  Calibration result{.rule = calibrator.rule};
  std::vector<double> distances;
  for (const Trial& trial : trials) {
    if (distances.size() % batch == 0) {
      co_await Progress{0.8 + (0.2 * share_of(distances.size(), trials.size()))};
    }
    const double weight = trial.weight / static_cast<double>(trials.size());
    result.loss += weight * calibrator.add_gradient(trial);
    result.accuracy += calibrator.was_right() ? weight : 0;
    distances.push_back(least_distance(trial.ballots));
  }
  if (!trials.empty()) {
    const double far = 1.25 * quantile(sorted(std::move(distances)), 0.99);
    result.rule.familiar = static_cast<float>(std::clamp(far, 1.5, 3.9));
  }
  co_return result;
}

}  // namespace granulearn::qfam
