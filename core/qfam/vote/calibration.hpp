// Fits the vote and its blend to held-out rows.
#pragma once

#include "base/task.hpp"
#include "qfam/parameter.hpp"
#include "qfam/vote/vote.hpp"

namespace granulearn::qfam {

/// A row as networks and a global stage see it that have not learned it.
struct Trial {
  size_t label = 0;
  double weight = 1;  ///< The rows that it stands for; 1 on average.
  std::vector<double> scores;
  std::vector<Ballot> ballots;
};

/// Gradient steps on the log loss of trials, under the very formula that later predicts. They go
/// from a first rule, and are pulled back toward it when trials are few.
class Calibrator {
 public:
  Calibrator(VoteRule first, size_t classes);

  /// Makes `rule` follow the parameters.
  void apply();
  /// Gives the trial's loss, and adds its derivatives, times its weight, to the parameters.
  double add_gradient(const Trial& trial);
  /// Whether the rule was right in the latest of those.
  [[nodiscard]] bool was_right() const { return was_right_; }
  /// `share` is that of all trials which the gradients came from.
  void step(float rate, float share);

  /// Changes to the first rule: the weights of the traits, then these, the biases and the reaches.
  enum Index : std::uint8_t {
    kBoxWeight = Ballot::kRemoteness,
    kGlobalWeight,
    kLogFloor,
    kNoiseOdds,
    kBiases
  };
  std::vector<Parameter> parameters;
  VoteRule rule;

 private:
  VoteRule first_;
  Adam adam_ = quick_adam();
  std::vector<float> votes_;
  std::vector<double> shares_;
  std::vector<double> chances_;
  bool was_right_ = false;
};

struct Calibration {
  VoteRule rule;
  double loss = 0;  ///< Of the trials under it.
  double accuracy = 0;
};

/// With `steps` of 0, it only measures `first`.
Task<Calibration> calibrate(std::span<const Trial> trials, VoteRule first, size_t classes,
                            size_t steps);

}  // namespace granulearn::qfam
