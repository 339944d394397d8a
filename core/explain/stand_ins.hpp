// Rows that are made up from what a learner holds, where the model's population has none to give:
// a format 1 file has no population, and a class of one or two rows has no group in it.
#pragma once

#include "model/classifier.hpp"
#include "prep/population/population.hpp"

namespace granulearn {

/// The model's boxes; of a very large model, an even sample of them.
[[nodiscard]] std::vector<size_t> sampled_nodes(const Classifier& model);

/// One cell of a row inside a box. It is missing where the box's network ignores the input.
[[nodiscard]] double cell_in(const qfam::Side& side, InputKind kind, Random& random);

/// About `count` rows from the boxes, of classes that stand for so many `rows` each.
[[nodiscard]] SyntheticRows draw_from_boxes(const Classifier& model, std::span<const double> rows,
                                            size_t count, Random& random);

/// The model's own, completed from its learner if need be.
[[nodiscard]] Population population_of(const Model& model);

}  // namespace granulearn
