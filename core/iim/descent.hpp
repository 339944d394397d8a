// Back-propagation through a sum of rule sets, with Adam's steps (Kingma and Ba, 2015).
#pragma once

#include <span>
#include <vector>

#include "iim/rule_set.hpp"

namespace granulearn::iim {

/// The size of a step.
struct Pace {
  float premises = 0;     ///< In widths of a rule.
  float conclusions = 0;  ///< In the target's standard units.
  float shrink = 0;       ///< The share of each slope that is taken away.
};

class Descent {
 public:
  static constexpr size_t kMostRows = 128;

  /// `sets` must outlive this, and keep their shapes.
  explicit Descent(std::span<RuleSet> sets);

  /// One step toward `wanted`, on at most `kMostRows` rows.
  void step(const Grid<float>& x, std::span<const float> wanted, std::span<const size_t> rows,
            const Pace& pace);

  /// Moves the parameters of `average` this share of the way to the present ones.
  void blend_into(std::span<RuleSet> average, float share) const;

 private:
  struct State {
    Firing firing;
    Grid<float> gradient;
    Grid<float> first;   ///< A fading sum of the gradients.
    Grid<float> second;  ///< And of their squares.
  };

  void update(RuleSet& set, State& state, const Pace& pace) const;

  std::span<RuleSet> sets_;
  std::vector<State> states_;
  float first_count_ = 0;  ///< How many steps the fading sums stand for.
  float second_count_ = 0;
};

}  // namespace granulearn::iim
