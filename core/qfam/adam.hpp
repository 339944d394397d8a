#pragma once

#include <cmath>

namespace granulearn::qfam {

/// One parameter under Adam (Kingma and Ba, 2015).
struct Tuned {
  float value = 0;
  float slope = 0;  ///< The gradient gathered for the next step.
  float momentum = 0;
  float power = 0;
  float warmth = 0;

  void step(float rate) {
    momentum += 0.3F * (slope - momentum);
    power += 0.05F * ((slope * slope) - power);
    warmth += 0.05F * (1 - warmth);
    value -= rate * momentum / (std::sqrt(power / warmth) + 1e-6F);
    slope = 0;
  }
};

}  // namespace granulearn::qfam
