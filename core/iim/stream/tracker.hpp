// Follows a model's errors from row to row, between refits. Several Kalman filters each take the
// errors for a linear function whose weights wander at their own speed, and each gets a say by its
// recent record. In a steady stream the one that corrects nothing wins.
//
// R. E. Kalman (1960), "A new approach to linear filtering and prediction problems", Journal of
// Basic Engineering 82(1).
// I. Gibbs and E. Candes (2021), "Adaptive conformal inference under distribution shift", NeurIPS.
#pragma once

#include <vector>

#include "iim/iim.hpp"

namespace granulearn::iim {

/// How a model did on a row before it learned from it. Errors are sizes, in the target's units.
struct Outcome {
  double error = 0;
  double unadjusted_error = 0;
  bool surprising = false;  ///< The unadjusted 90% interval missed.
};

class Tracker {
 public:
  /// Scores the row, and then sets `model.adjustment`. A tracker serves one model.
  Outcome learn(Iim& model, Row row, double target);

  /// Whether it can serve this model. A new tracker serves any.
  [[nodiscard]] bool fits(const Iim& model) const;
  void persist(Archive& archive) { archive(inputs_, filters_); }

 private:
  struct Filter {
    std::vector<double> weights;
    Grid<double> covariance;  ///< Of the weights, over the variance of the noise.
    double record = 0;        ///< A fading mean of its errors' sizes.

    /// `error` is that of the model alone.
    void update(std::span<const double> terms, double error, size_t kind);
    void persist(Archive& archive) { archive(weights, covariance, record); }
  };

  void start(const Iim& model);
  [[nodiscard]] size_t size_of(size_t kind) const;
  void blend_into(Iim& model) const;

  std::vector<size_t> inputs_;  ///< The features that the slower filters look at.
  std::vector<Filter> filters_;
  global::Workspace workspace_;
};

}  // namespace granulearn::iim
