// Step 1 of Section 2.3: the features, and the polynomial over them.
#pragma once

#include "iim/polynomial.hpp"

namespace granulearn::iim {

/// Rules learn from at most this many rows: their budget would not reach more.
inline constexpr size_t kMostRuleRows = 1U << 18U;

struct GlobalFit {
  Features features;
  Rows rows;
  PolynomialFit fit;
};

/// `options` are resolved.
Task<> fit_global(const Inputs& inputs, const Encoding& encoding, const Options& options,
                  GlobalFit& out);

}  // namespace granulearn::iim
