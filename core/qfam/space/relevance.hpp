// Learns which axes, and which stretches of each scale, tell the classes apart.
#pragma once

#include "qfam/space/layout.hpp"

namespace granulearn::qfam {

/// Changes the layout's weights and the places of its knots, by gradient steps on the loss of
/// neighbourhood.hpp over a sample of `rows`, which are in random order. Scales stay monotone, so
/// that boxes map back to the user's units. The cost is bounded, and `effort` is a share of it.
Task<> learn_relevance(Layout& layout, const TrainingSet& set, std::span<const size_t> rows,
                       double effort, std::uint32_t seed);

}  // namespace granulearn::qfam
