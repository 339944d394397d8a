// D. P. Kingma and J. Ba (2015), "Adam: a method for stochastic optimization", ICLR.
#pragma once

#include "numeric/lanes.hpp"

namespace granulearn {

/// What the parameters of one optimisation share: the decay rates and their bias corrections.
class Adam {
 public:
  /// beta_1 and beta_2 of the paper.
  Adam(float first_decay, float second_decay)
      : first_decay_(first_decay), second_decay_(second_decay) {}

  /// To be called once before each round of `direction`.
  void next_step() {
    first_weight_ = (first_decay_ * first_weight_) + 1;
    second_weight_ = (second_decay_ * second_weight_) + 1;
  }

  /// Adds `gradient` to a parameter's fading sums, and returns m / sqrt(v), which is of size 1 or
  /// less. The parameter moves by minus this times the learning rate. `T` is float or `Floats`.
  template <class T>
  [[nodiscard, gnu::always_inline]] T direction(T gradient, T& first, T& second) const {
    first = (first_decay_ * first) + gradient;
    second = (second_decay_ * second) + (gradient * gradient);
    return first / (first_weight_ * root((second / second_weight_) + kTiny));
  }

 private:
  /// The paper's epsilon, squared.
  static constexpr float kTiny = 1e-16F;

  static float root(float x) { return std::sqrt(x); }
  [[gnu::always_inline]] static lanes::Floats root(lanes::Floats x) { return lanes::root(x); }

  float first_decay_;
  float second_decay_;
  float first_weight_ = 0;  ///< How many gradients the fading sums stand for.
  float second_weight_ = 0;
};

}  // namespace granulearn
