// Equation numbers follow Pourpanah, Lim and Hao (2018).
#pragma once

#include <optional>

#include "base/preset.hpp"

namespace granulearn::qfam {

/// lambda as published, and the default of both presets.
inline constexpr double kChoiceWeight = 0.95;

/// An empty option is set by the preset, or from the data.
struct Options : LearnerOptions {
  std::optional<double> vigilance;      ///< rho_a, Eq. 4. Higher gives more and smaller boxes.
  double choice = 0.001;                ///< alpha, Eq. 2.
  double learning_rate = 1;             ///< beta, Eq. 8.
  double q_rate = 0.3;                  ///< xi, Eq. 12.
  double discount = 0.3;                ///< gamma, Eq. 12.
  std::optional<double> choice_weight;  ///< lambda, Eq. 14. At 1 the Q-values are ignored.
  std::optional<size_t> members;        ///< Networks in the committee.
  std::optional<size_t> max_nodes;      ///< Over all members.
  bool shuffle = true;                  ///< Files often come sorted by class.

  [[nodiscard]] Fields fields();
};

}  // namespace granulearn::qfam
