#include "iim/rules/cfcm.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/exp_log.hpp"

namespace granulearn::iim {
namespace {

using namespace lanes;

/// Squared distances start from this, so a row on a centre belongs to it alone, without a 0 / 0.
constexpr float kTouching = 1e-12F;
/// Centres that move less than this, in standard units, have converged.
constexpr float kSettled = 1e-4F;

/// The rows of one context, with a row here for each input, padded with rows of no weight.
struct Members {
  Grid<float> points;
  std::vector<float> weights;
  size_t count = 0;
};

Members members_of(const Grid<float>& points, std::span<const float> weights) {
  const auto inside =
      static_cast<size_t>(std::ranges::count_if(weights, [](float w) { return w > 0; }));
  const size_t room = padded(inside > 0 ? inside : weights.size());
  Members out{Grid<float>(points.columns(), room), std::vector<float>(room)};
  for (size_t k = 0; k < weights.size(); ++k) {
    if (inside > 0 && weights[k] <= 0) continue;
    for (size_t j = 0; j < points.columns(); ++j) out.points(j, out.count) = points(k, j);
    out.weights[out.count++] = inside > 0 ? weights[k] : 1;
  }
  return out;
}

[[gnu::noinline]] void measure(const Members& members, std::span<const float> centre,
                               std::span<float> distances) {
  for (size_t k = 0; k < distances.size(); k += kFloats) {
    Floats sum = splat(kTouching);
    for (size_t j = 0; j < centre.size(); ++j) {
      const Floats t = load(&members.points(j, k)) - centre[j];
      sum += t * t;
    }
    store(&distances[k], sum);
  }
}

/// Draws each centre from the rows, preferring those far from the centres so far, as k-means++
/// does.
void seed_centres(const Members& members, Grid<float>& centres, Random& random) {
  std::vector<float> nearest(members.weights.size(), 1);
  std::vector<float> distances(nearest.size());
  for (size_t i = 0; i < centres.rows(); ++i) {
    double left = 0;
    for (size_t k = 0; k < members.count; ++k) left += members.weights[k] * nearest[k];
    left *= random.uniform();
    size_t chosen = 0;
    for (; chosen + 1 < members.count; ++chosen) {
      left -= members.weights[chosen] * nearest[chosen];
      if (left < 0) break;
    }
    for (size_t j = 0; j < centres.columns(); ++j) centres(i, j) = members.points(j, chosen);
    measure(members, centres.row(i), distances);
    for (size_t k = 0; k < members.count; ++k) {
      nearest[k] = i == 0 ? distances[k] : std::min(nearest[k], distances[k]);
    }
  }
}

Floats raised(Floats base, double exponent) {
  if (exponent == 1) return base;
  if (exponent == 1.5) return base * root(base);
  if (exponent == 2) return base * base;
  for (size_t i = 0; i < kFloats; ++i)
    base[i] = base[i] > 0 ? static_cast<float>(exponential(exponent * logarithm(base[i]))) : 0;
  return base;
}

/// Replaces squared distances with Eq. 3's memberships, to the power m.
void share_out(const Members& members, double fuzzifier, Grid<float>& cells) {
  const double power = 1 / (fuzzifier - 1);
  for (size_t k = 0; k < cells.columns(); k += kFloats) {
    Floats nearest = load(&cells(0, k));
    for (size_t i = 1; i < cells.rows(); ++i) nearest = least(nearest, load(&cells(i, k)));
    Floats sum{};
    for (size_t i = 0; i < cells.rows(); ++i) {
      const Floats closeness = raised(nearest / load(&cells(i, k)), power);
      store(&cells(i, k), closeness);
      sum += closeness;
    }
    const Floats share = load(&members.weights[k]) / sum;
    for (size_t i = 0; i < cells.rows(); ++i) {
      store(&cells(i, k), raised(load(&cells(i, k)) * share, fuzzifier));
    }
  }
}

/// Eq. 4 for one input of one cluster. Returns how far the centre moved.
float recentre(std::span<const float> values, std::span<const float> shares, float& centre,
               float& spread) {
  Floats mass{};
  Floats first{};
  Floats second{};
  for (size_t k = 0; k < values.size(); k += kFloats) {
    const Floats t = load(&values[k]) - centre;
    const Floats share = load(&shares[k]);
    mass += share;
    first += share * t;
    second += share * t * t;
  }
  const float weight = std::max(lane_sum(mass)[0], 1e-30F);
  const float shift = lane_sum(first)[0] / weight;
  centre += shift;
  spread = std::sqrt(std::max((lane_sum(second)[0] / weight) - (shift * shift), 0.0F));
  return std::abs(shift);
}

}  // namespace

Task<Clusters> cluster_context(const Grid<float>& points, std::span<const float> weights,
                               Clustering how, Random& random) {
  const Members members = members_of(points, weights);
  Clusters out{Grid<float>(how.clusters, points.columns()),
               Grid<float>(how.clusters, points.columns())};
  seed_centres(members, out.centres, random);
  Grid<float> shares(how.clusters, members.weights.size());
  float moved = kSettled;
  for (size_t round = 0; round < how.rounds && moved >= kSettled; ++round) {
    for (size_t i = 0; i < how.clusters; ++i) measure(members, out.centres.row(i), shares.row(i));
    share_out(members, how.fuzzifier, shares);
    moved = 0;
    for (size_t i = 0; i < how.clusters; ++i) {
      for (size_t j = 0; j < points.columns(); ++j) {
        moved = std::max(moved, recentre(members.points.row(j), shares.row(i), out.centres(i, j),
                                         out.spreads(i, j)));
      }
    }
    co_await Progress{share_of(round, how.rounds)};
  }
  co_return out;
}

}  // namespace granulearn::iim
