// From the cells of the training rows to the features that the model is made of.
#pragma once

#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "base/notes.hpp"
#include "base/preset.hpp"
#include "base/task.hpp"
#include "iim/feature.hpp"

namespace granulearn::iim {

/// Training rows in standard units and in random order, so that any run of them is a fair sample.
struct Rows {
  Grid<float> x;
  std::vector<float> y;

  [[nodiscard]] size_t size() const { return y.size(); }
};

struct Encoding {
  Features features;
  /// The same features, but with logarithms of the skewed ones. Empty if none is skewed.
  Features logged;
  Feature target;
  /// The rows to learn from, shuffled, without those that hold a wild value.
  std::vector<size_t> order;
  std::vector<float> targets;  ///< Standard, in that order.
  /// For each score among the features, the values that those rows are trained with.
  std::vector<std::vector<float>> blind_scores;
};

Task<Encoding> plan_encoding(const Inputs& inputs, std::span<const double> targets,
                             LearnerOptions options, Notes& notes);

/// The first `count` rows of `encoding.order`, read with `features`.
Task<Rows> encode_rows(const Inputs& inputs, const Encoding& encoding, const Features& features,
                       size_t count);

}  // namespace granulearn::iim
