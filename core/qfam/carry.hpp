// Taking what boxes know into another space, by way of the user's units.
#pragma once

#include "base/random.hpp"
#include "qfam/committee.hpp"

namespace granulearn::qfam {

/// A row drawn from inside a box.
[[nodiscard]] std::vector<double> row_inside(const Space& space, const Network& network,
                                             size_t node, Random& random);

/// Replaces the nodes of each member of `to` with those of the same member of `from`.
void carry_boxes(const Committee& from, Committee& to, Random& random);

}  // namespace granulearn::qfam
