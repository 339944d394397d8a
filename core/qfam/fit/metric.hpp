// From the weights of the axes to the whole lengths that networks measure by.
#pragma once

#include "base/random.hpp"
#include "qfam/space/layout.hpp"

namespace granulearn::qfam {

struct Metric {
  /// `places` are those of training rows, in any order.
  Metric(const Layout& layout, const Grid<Place>& places, Random& random);

  /// The gains for one member, which weighs the axes its own way, so that members' errors differ.
  [[nodiscard]] std::vector<Gain> varied(const Layout& layout, Random& random) const;

  /// The median distance from a row to the third nearest that differs from it, in a sample of
  /// 1,500, as a share of all axes together.
  double unit = 0;
  /// The sum of a network's gains. It is no finer than the unit calls for, so that a corner takes
  /// few bits and shows no row's exact value.
  double length = kLongestNetwork;
  std::vector<Gain> gains;
};

}  // namespace granulearn::qfam
