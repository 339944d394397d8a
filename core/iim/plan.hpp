// What a fit does, stage by stage. This is the only place that reads the preset.
#pragma once

#include "iim/options.hpp"

namespace granulearn::iim {

struct Plan {
  /// The options with their gaps filled in, as users see them.
  Options options;

  // Inputs and target.
  bool scale_by_range = false;  ///< Section 3.1 scales inputs to [0, 1], not by their deviation.
  bool logs = false;            ///< Skewed columns may enter as logarithms.
  bool fences = false;          ///< Long tails may be held at a fence (winsorised).
  bool bounds = false;          ///< Predictions keep to the bounds that the target shows.
  bool link = false;            ///< The target may be modelled through a log or logit link.
  bool trend = false;           ///< The date of a time series gives a trend, and is no input.

  // The global model.
  size_t degree = 0;          ///< Of the polynomial; at 0 it is a constant.
  bool select_terms = false;  ///< Sparse polynomials compete with the full one.
  bool curves = false;
  bool pairs = false;
  bool words = false;

  // The local model: the paper's one network, or grown sets and boxes.
  bool network = false;
  bool weigh_inputs = false;  ///< The network's distances go by relevance.
  bool grown_rules = false;
  bool boxes = false;

  bool spread = false;  ///< The width of an interval follows the row.

  [[nodiscard]] bool additive() const { return curves || pairs || words; }
  [[nodiscard]] bool grows() const { return grown_rules || boxes; }
  [[nodiscard]] size_t contexts() const { return options.contexts.value_or(1); }
  [[nodiscard]] size_t clusters() const { return options.clusters.value_or(1); }
};

/// The plan for a table of this many rows. Fails on options that do not go together.
[[nodiscard]] Plan plan_for(Options options, size_t rows);

}  // namespace granulearn::iim
