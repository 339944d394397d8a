// Equation and section numbers in this folder follow "The Development of Improved Incremental
// Models Using Local Granular Networks with Error Compensation".
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/preset.hpp"

namespace granulearn::iim {

enum class Global : std::uint8_t {
  kNone,
  kLinear,     ///< Section 2.3, step 1.
  kQuadratic,  ///< Eq. 6.
  kAdditive,   ///< The quadratic, plus the curves, pairs and words of core/global.
};

enum class Local : std::uint8_t {
  kNone,
  kLinguistic,  ///< Eq. 5: fuzzy c-means memberships, and a context as each rule's conclusion.
  kRbf,         ///< Eq. 7: Gaussian receptive fields with one weight each.
  kAnfn,        ///< Eq. 9: Gaussian premises that sum to 1, and linear conclusions.
};

enum class Training : std::uint8_t {
  kLse,       ///< Conclusions by least squares; premises stay where clustering put them.
  kBackprop,  ///< Gradient steps on everything.
  kHybrid,    ///< Least squares for conclusions, gradient steps for premises.
};

/// The stages that `without` can name.
inline constexpr auto kStageNames =
    std::to_array<std::string_view>({"logs", "fences", "bounds", "link", "trend", "curves", "pairs",
                                     "words", "rules", "boxes", "spread"});

/// An empty option is set by the preset, or from the data.
struct Options : LearnerOptions {
  std::optional<Global> global;
  std::optional<Local> local;
  std::optional<Training> training;
  std::optional<size_t> contexts;  ///< p, the fuzzy sets over the global model's errors.
  std::optional<size_t> clusters;  ///< c, the rules in each context.
  /// Adds rule sets and boxes where errors remain, and averages several such models, in place of
  /// one set of p * c rules. Only for ANFN rules trained by back-propagation.
  std::optional<bool> grow;
  double fuzzifier = 2;              ///< m, Eq. 2.
  std::optional<double> ridge;       ///< The penalty on squared weights in every linear solve.
  std::optional<double> half_life;   ///< In a stream: after so many rows, a row counts half.
  std::vector<std::string> without;  ///< Stages of the plan to switch off.

  [[nodiscard]] Fields fields();
};

}  // namespace granulearn::iim
