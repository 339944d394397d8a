// Back-propagation through a sum of rule sets, with Adam's steps.
#pragma once

#include <span>
#include <vector>

#include "iim/objective.hpp"
#include "iim/rules/rule_set.hpp"
#include "numeric/adam.hpp"

namespace granulearn::iim {

struct StepSizes {
  float premises = 0;     ///< In widths of a rule.
  float conclusions = 0;  ///< In units of the score.
  float shrink = 0;       ///< The share of each slope that is taken away.
};

class Descent {
 public:
  static constexpr size_t kMostRows = 128;

  /// `sets` must outlive this, and keep their shapes.
  explicit Descent(std::span<RuleSet> sets);

  /// One step down the loss, on at most `kMostRows` rows.
  void step(const Objective& objective, std::span<const size_t> rows, const StepSizes& sizes);

  /// Moves the parameters of `average` this share of the way to the present ones.
  void blend_into(std::span<RuleSet> average, float share) const;

 private:
  struct State {
    Firing firing;
    Grid<float> gradient;
    Grid<float> first;   ///< A fading sum of the gradients.
    Grid<float> second;  ///< And of their squares.
  };

  void update(RuleSet& set, State& state, const StepSizes& sizes) const;

  std::span<RuleSet> sets_;
  std::vector<State> states_;
  Adam adam_;
};

}  // namespace granulearn::iim
