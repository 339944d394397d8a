// Learns which axes, and which stretches of each scale, tell the classes apart.
#pragma once

#include "qfam/survey.hpp"

namespace granulearn::qfam {

/// Changes the survey's weights and the places of its knots, by gradient steps on the likelihood
/// that a row's near neighbours have its class (Goldberger et al., 2004, with city-block
/// distances). Scales stay monotone, so that boxes map back to the user's units. The cost is
/// bounded, whatever the number of rows.
Task<> learn_relevance(Survey& survey, Lesson lesson, std::uint32_t seed);

}  // namespace granulearn::qfam
