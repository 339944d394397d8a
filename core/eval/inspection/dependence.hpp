// Partial dependence: the mean prediction with one column set to the same value in every row.
//
// J. H. Friedman (2001), "Greedy function approximation: a gradient boosting machine", Annals of
// Statistics 29(5), section 8.2.
#pragma once

#include <string_view>
#include <vector>

#include "eval/inspection/sampling.hpp"
#include "model/model.hpp"

namespace granulearn {

struct DependenceOptions {
  size_t points = 20;
  SampleOptions sample;

  [[nodiscard]] Fields fields() {
    return Fields{field("points", points, {.low = 2, .high = 1000})} + sample.fields();
  }
};

struct DependencePoint {
  Value value;                ///< As the user knows it.
  std::vector<double> means;  ///< The prediction alone, or the probability of each class.
};

/// At quantiles of a number or date column, and at the most frequent values of any other.
[[nodiscard]] std::vector<DependencePoint> partial_dependence(const Model& model, Inputs inputs,
                                                              std::string_view column,
                                                              const DependenceOptions& options);

}  // namespace granulearn
