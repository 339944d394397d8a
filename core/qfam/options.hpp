// Equation numbers follow F. Pourpanah, C. P. Lim and Q. Hao (2018), "A reinforced fuzzy ARTMAP
// model for data classification", International Journal of Machine Learning and Cybernetics.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/preset.hpp"

namespace granulearn::qfam {

/// rho_a and lambda as published. The second is the default of both presets.
inline constexpr double kPaperVigilance = 0.9;
inline constexpr double kChoiceWeight = 0.95;

enum class Global : std::uint8_t { kAdditive, kNone };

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
  std::optional<Global> global;
  std::optional<double> half_life;   ///< In rows of a stream.
  std::vector<std::string> without;  ///< Stages of the plan to switch off.

  [[nodiscard]] Fields fields();
};

/// The stages that surround the published network. The paper preset has none of them, and the auto
/// preset all but those in `Options::without`. Nothing else looks at the preset.
struct Plan {
  // These three come and go together.
  bool fitted_axes = false;  ///< Robust scales and category scores, for min-max and one-hot.
  bool soft_vote = false;    ///< Near boxes vote, by a Q that fades, for one winner by Eq. 14.
  bool renewal = false;      ///< A stream goes on refitting once it is no longer young.

  bool curves = false;  ///< The terms of the global stage.
  bool pairs = false;
  bool words = false;
  bool calendar = false;      ///< Axes for a date's hour, weekday and season.
  bool relevance = false;     ///< Axes are weighed and stretched.
  bool sizing = false;        ///< Held-out rows say how many boxes are worth having.
  bool merging = false;       ///< No box of a fit or of a published file has under three rows.
  bool calibration = false;   ///< Held-out rows set the weights of the vote.
  bool short_memory = false;  ///< The latest rows of a stream have a say of their own.

  [[nodiscard]] bool has_global() const { return curves || pairs || words; }
};

[[nodiscard]] Plan plan_of(const Options& options);

/// Fails if the options ask the paper preset for what it does not have.
void check(const Options& options);

}  // namespace granulearn::qfam
