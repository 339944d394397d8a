// What the global stage is asked to learn.
#pragma once

#include <cstdint>
#include <span>

#include "base/inputs.hpp"

namespace granulearn::global {

/// How a number's mean follows from its score. Classes always have the logit or the softmax.
enum class Link : std::uint8_t {
  kIdentity,  ///< mean = score; least squares.
  kLog,       ///< mean = e^score, for targets of 0 or more; Poisson quasi-likelihood.
  kLogit,     ///< mean = 1 / (1 + e^-score), for targets from 0 to 1.
};

/// The kinds of term that the stage may use.
struct Terms {
  bool curves = true;
  bool pairs = true;  ///< Only with `curves`.
  bool words = true;
  bool cycles = true;  ///< The hour, weekday and season of a date.
  bool trends = true;  ///< A date as a point in time. Its curve is flat beyond the training rows.
};

/// All that it refers to must outlive the `Trainer`.
struct Problem {
  const Inputs* inputs = nullptr;
  std::span<const double> targets;  ///< Finite numbers, or indices of classes.
  /// One for each row, about 1 on average; empty for all 1. A row of weight 0 is only scored.
  std::span<const double> weights;
  size_t classes = 0;  ///< 0 for a number, and 1 is taken for 2.
  Link link = Link::kIdentity;
  Terms terms;
  std::uint64_t seed = 0;
};

}  // namespace granulearn::global
