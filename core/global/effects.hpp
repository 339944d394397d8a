// The global stage's scores, taken apart by column and by word.
#pragma once

#include <string>
#include <vector>

#include "global/additive.hpp"

namespace granulearn::global {

/// By column and output: how far the row's cell moves its score from the intercept. They add up to
/// that, and are the Shapley values of the score against the training rows.
[[nodiscard]] Grid<double> effects(const Additive& model, Row row, Workspace& workspace);

/// By column: the root mean square of its effect over the training rows, summed over the outputs.
/// Text columns have 0.
[[nodiscard]] std::vector<double> relevance(const Additive& model, size_t columns);

/// Adds to `sums` `factor` times a pair's mean over one curve's bands, the other held at `band`.
void add_margin(const Additive& model, const Pair& pair, bool holds_first, size_t band,
                float factor, float* sums);

/// By bin: a curve, with what its pairs do on average over their other column. In weights.
[[nodiscard]] Table main_effect(const Additive& model, size_t curve);

/// A pair's table without what `main_effect` takes of it. In weights.
[[nodiscard]] Table interaction(const Additive& model, const Pair& pair);

/// The root mean square of a curve's main effect, or of a pair's interaction, in weights.
[[nodiscard]] double strength(const Curve& curve, const Table& main_effect);
[[nodiscard]] double strength(const Additive& model, const Pair& pair, const Table& interaction);

/// By word of the text, in the order of `workspace.text.tokenizer`, and by output: the score of its
/// tokens. A pair of words is shared by the two, and the whole text by all. They add up to the
/// column's effect plus `scale * term.typical`, which is to say that an empty text is the baseline.
[[nodiscard]] Grid<double> word_effects(const Additive& model, const Words& term,
                                        std::string_view text, Workspace& workspace);

}  // namespace granulearn::global
