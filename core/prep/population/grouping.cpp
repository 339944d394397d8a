#include "prep/population/grouping.hpp"

#include <algorithm>

#include "numeric/lanes.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

using lanes::Floats;
using lanes::kFloats;
using lanes::load;

/// Of the power method. A rough axis will do, as any cut leaves the histograms right.
constexpr int kIterations = 3;

/// `sum += factor * (point - centre)`
void add(std::span<float> sum, float factor, const float* point, const float* centre) {
  for (size_t k = 0; k < sum.size(); k += kFloats) {
    lanes::store(&sum[k], load(&sum[k]) + (factor * (load(point + k) - load(centre + k))));
  }
}

/// `axis . (point - centre)`
float project(std::span<const float> axis, const float* point, const float* centre) {
  Floats sum{};
  for (size_t k = 0; k < axis.size(); k += kFloats) {
    sum += load(&axis[k]) * (load(point + k) - load(centre + k));
  }
  return lanes::lane_sum(sum)[0];
}

/// Writes each row's place along the group's principal axis, and gives the scatter along it.
double find_places(const Grid<float>& points, const RowGroup& group, std::span<double> places) {
  const size_t width = points.columns();
  const auto point = [&](size_t row) { return points.data() + (row * width); };
  std::vector<float> axis(width);
  std::vector<float> centre(width);
  for (const size_t row : group) {
    add(centre, 1 / static_cast<float>(group.size()), point(row), axis.data());
  }
  // Any start that is not at right angles to the axis will do.
  for (size_t k = 0; k < width; ++k) axis[k] = 1 / static_cast<float>(1 + (k % 7));
  double scatter = 0;
  for (int i = 0; i <= kIterations; ++i) {
    std::vector<float> next(width);
    scatter = 0;
    for (const size_t row : group) {
      const float place = project(axis, point(row), centre.data());
      add(next, place, point(row), centre.data());
      scatter += place * (places[row] = place);
    }
    const std::vector<float> origin(width);
    const float length = std::sqrt(project(next, next.data(), origin.data()));
    if (!(length > 1e-3F)) return 0;
    for (size_t k = 0; k < width; ++k) axis[k] = next[k] / length;
  }
  return scatter;
}

}  // namespace

void divide_groups(const Grid<float>& points, size_t most, size_t fewest,
                   std::vector<RowGroup>& groups) {
  std::vector<double> places(points.rows());
  const auto scatter_of = [&](const RowGroup& group) {
    return group.size() < 2 * fewest ? 0 : find_places(points, group, places);
  };
  std::vector<double> scatters;
  scatters.reserve(most);
  for (const RowGroup& group : groups) scatters.push_back(scatter_of(group));
  while (!groups.empty() && groups.size() < most) {
    const size_t g = first_greatest(scatters);
    if (scatters[g] == 0) return;
    RowGroup low;
    RowGroup high;
    for (const size_t row : groups[g]) (places[row] < 0 ? low : high).push_back(row);
    if (std::min(low.size(), high.size()) < fewest) {
      // A few far rows would be on their own, so their neighbours join them.
      const bool few_low = low.size() < fewest;
      std::vector<double> keys;
      for (const size_t row : groups[g]) keys.push_back(few_low ? places[row] : -places[row]);
      low.clear();
      high.clear();
      for (const size_t k : order_of(keys)) {
        (low.size() < fewest ? low : high).push_back(groups[g][k]);
      }
    }
    scatters[g] = scatter_of(low);
    scatters.insert(scatters.begin() + g, scatter_of(high));
    groups[g] = std::move(low);
    groups.insert(groups.begin() + g, std::move(high));
  }
}

}  // namespace granulearn
