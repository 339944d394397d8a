// The features of a category column: flags for its commonest categories, and a target encoding
// that puts any number of them on a line.
#pragma once

#include <span>
#include <vector>

#include "iim/inputs/column.hpp"

namespace granulearn::iim {

/// Adds the features, with at most `most_flags` flags. If the last one is a score, it returns the
/// standard value that each row is to be trained with: a score that has seen a row's own target
/// looks better than it is, so rows of rare categories get an out-of-fold one. A row's fold goes by
/// its entry in `originals`, which copies share.
std::vector<float> add_category(size_t column, const ColumnView& cells,
                                std::span<const float> targets, std::span<const size_t> originals,
                                size_t most_flags, Features& features);

}  // namespace granulearn::iim
