// Equation numbers in this folder follow "The Development of Improved Incremental Models Using
// Local Granular Networks with Error Compensation".
#pragma once

#include <cstdint>
#include <optional>

#include "base/preset.hpp"

namespace granulearn::iim {

enum class Global : std::uint8_t { kNone, kLinear, kQuadratic };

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

/// An empty option is set by the preset, or from the data.
struct Options : LearnerOptions {
  std::optional<Global> global;
  std::optional<Local> local;
  std::optional<Training> training;
  std::optional<size_t> contexts;  ///< p, the fuzzy sets over the global model's errors.
  std::optional<size_t> clusters;  ///< c, the rules in each context.
  double fuzzifier = 2;            ///< m, Eq. 2.
  std::optional<double> ridge;     ///< The penalty on squared weights in every linear solve.

  [[nodiscard]] Fields fields();
};

}  // namespace granulearn::iim
