// Triangular fuzzy sets over the global model's errors (Section 2.2).
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/archive.hpp"

namespace granulearn::iim {

/// Each triangle reaches from its neighbours' peaks to its own, so memberships sum to 1.
class Contexts {
 public:
  Contexts() = default;
  /// The peaks are at evenly spaced quantiles, so that every context has rows to cluster.
  Contexts(std::vector<double> errors, size_t count);

  [[nodiscard]] size_t size() const { return corners_.size() - 2; }
  [[nodiscard]] double lower(size_t t) const { return corners_[t]; }
  [[nodiscard]] double mode(size_t t) const { return corners_[t + 1]; }
  [[nodiscard]] double upper(size_t t) const { return corners_[t + 2]; }

  /// w_tk of Eq. 1. The outer contexts take all of an error beyond their peaks.
  [[nodiscard]] double membership(size_t t, double error) const;
  /// The context that `error` belongs to most.
  [[nodiscard]] size_t nearest(double error) const;
  /// Such as "large negative error". No two are the same.
  [[nodiscard]] std::string name(size_t t) const;

  void persist(Archive& archive);

 private:
  std::vector<double> corners_ = {0, 0};  ///< The least error, the peaks, the greatest error.
};

}  // namespace granulearn::iim
