#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/archive.hpp"
#include "numeric/bins.hpp"

namespace granulearn::iim {

/// Straight lines between points, and level beyond the first and the last. With no points it is 0.
struct Polyline {
  std::vector<double> xs;  ///< Strictly rising.
  std::vector<double> ys;

  /// Adds a point on the right, unless it would not be further right than the last.
  void add(double x, double y) {
    if (!xs.empty() && !(x > xs.back())) return;
    xs.push_back(x);
    ys.push_back(y);
  }

  [[nodiscard]] double operator()(double x) const {
    if (xs.empty()) return 0;
    const size_t k = bin_of(xs, x);
    if (k == 0 || k == xs.size()) return k == 0 ? ys.front() : ys.back();
    return ys[k - 1] + ((x - xs[k - 1]) / (xs[k] - xs[k - 1]) * (ys[k] - ys[k - 1]));
  }

  void persist(Archive& archive) {
    archive(xs, ys);
    archive.require(xs.size() == ys.size());
    for (size_t k = 0; k < xs.size(); ++k) {
      archive.require(std::abs(xs[k]) <= 1e30 && std::abs(ys[k]) <= 1e12 &&
                      (k == 0 || xs[k] > xs[k - 1]));
    }
  }
};

}  // namespace granulearn::iim
