// Context-based fuzzy c-means, CFCM (Section 2.2, Eq. 1-4). It is fuzzy c-means in which the
// memberships of row k add up to w_k, the row's membership of the context, instead of 1:
//
//     u_ik = w_k / sum_j (|x_k - v_i| / |x_k - v_j|)^(2 / (m - 1))    (Eq. 3)
//     v_i  = sum_k u_ik^m x_k / sum_k u_ik^m                          (Eq. 4)
#pragma once

#include <span>

#include "base/grid.hpp"
#include "base/random.hpp"
#include "base/task.hpp"

namespace granulearn::iim {

struct Clusters {
  Grid<float> centres;  ///< A row for each cluster.
  Grid<float> spreads;  ///< The standard deviations of its members around the centre.
};

struct Clustering {
  size_t clusters = 2;
  double fuzzifier = 2;
  size_t rounds = 100;  ///< At most; it stops when the centres do.
};

/// Clusters the rows of `points` in one context, where row k has the membership `weights[k]`.
/// An empty context is given all the rows. With fewer distinct rows than clusters, some coincide.
Task<Clusters> cluster_context(const Grid<float>& points, std::span<const float> weights,
                               Clustering how, Random& random);

}  // namespace granulearn::iim
