// A number that gradient steps fit.
#pragma once

#include "numeric/adam.hpp"

namespace granulearn::qfam {

struct Parameter {
  float value = 0;
  float gradient = 0;  ///< Gathered for the next step.
  float first = 0;     ///< Adam's fading sums.
  float second = 0;

  void step(const Adam& adam, float rate) {
    value -= rate * adam.direction(gradient, first, second);
    gradient = 0;
  }
};

/// With short memories, because a fit here takes only about a hundred steps.
[[nodiscard]] inline Adam quick_adam() { return {0.7F, 0.95F}; }

}  // namespace granulearn::qfam
