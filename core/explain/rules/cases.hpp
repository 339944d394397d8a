// The rows that a list is fitted to or measured on, with the model's answers.
#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "model/classifier.hpp"

namespace granulearn::rules {

struct Cases {
  Inputs inputs;
  std::vector<double> rows;    ///< How many rows each stands for.
  std::vector<double> labels;  ///< Of real rows; `kUnseen` for a class that the model lacks.
  std::vector<size_t> answers;
  Grid<double> probabilities;  ///< As they would be without class weights.
};

/// By class: the model's class weights, whatever their scale.
[[nodiscard]] std::vector<double> class_weights(const Classifier& model);

/// Made-up rows that together stand for all that the model has learned. They come from its
/// population, and from the boxes of classes that are too small for that.
[[nodiscard]] Cases draw_cases(const Classifier& model, size_t count, Random& random);

/// A sample of real rows, of a size that a call can afford, with all that it can of rare classes.
[[nodiscard]] Cases take_cases(const Classifier& model, const Examples& examples, Random& random);

}  // namespace granulearn::rules
