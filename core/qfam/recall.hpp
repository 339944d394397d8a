// Rows made up from boxes, which stand in for rows that were learned but not kept.
#pragma once

#include "base/random.hpp"
#include "qfam/network.hpp"

namespace granulearn::qfam {

/// A row drawn from inside a box. An input that the network ignores gets one of its usual values
/// at random: the same one in every row would seem to tell old rows from new.
[[nodiscard]] std::vector<double> recall(const Space& space, const Network& network, size_t node,
                                         Random& random);

}  // namespace granulearn::qfam
