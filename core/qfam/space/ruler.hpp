// One axis while its relevance is learned: a run of marks whose gaps can stretch and shrink. A
// scale has a mark for each knot; any other axis has one at each end. Lengths are in units over
// which a neighbour's weight falls e-fold:
//
//     gap_m = first gap_m * exp(scale + weight + stretch_m)
#pragma once

#include <vector>

#include "qfam/parameter.hpp"
#include "qfam/space/space.hpp"

namespace granulearn::qfam {

class Ruler {
 public:
  /// A place, in terms that hold however the marks move.
  struct Spot {
    std::uint32_t mark = 0;
    float share = 0;   ///< Of the way to the next mark.
    float beyond = 0;  ///< Past the end marks, as a share of the whole length.
  };

  Ruler(Axis& axis, double first_weight);

  [[nodiscard]] Spot spot(double place) const;
  [[nodiscard]] float length() const { return marks_.back().at; }
  [[nodiscard]] float position(Spot spot) const {
    const float from = marks_[spot.mark].at;
    return from + (spot.share * (marks_[spot.mark + 1].at - from)) + (spot.beyond * length());
  }

  /// Sets the marks. `scale` is shared by all rulers.
  void lay(float scale);
  /// Adds the loss's derivative by a position.
  void add_gradient(Spot spot, float gradient) {
    marks_[spot.mark].gradient += gradient * (1 - spot.share);
    marks_[spot.mark + 1].gradient += gradient * spot.share;
    marks_.back().gradient += gradient * spot.beyond;
  }
  /// Turns those into the gradients of the stretches and the weight. The last is the scale's too.
  void backpropagate();
  /// `share` is that of the rows which the gradients came from, so the priors fade as rows grow.
  void step(const Adam& adam, float rate, float share);
  /// Moves the axis's knots to where the marks are.
  void apply() const;

  Parameter weight;
  std::vector<Parameter> stretches;  ///< By gap.

 private:
  struct Mark {
    float at = 0;
    float gradient = 0;
    float first_gap = 0;  ///< To the next mark.
  };

  Axis* axis_;
  std::vector<Mark> marks_;
  float longest_gap_;
};

}  // namespace granulearn::qfam
