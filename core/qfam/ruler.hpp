// One axis while its relevance is learned: a run of marks whose gaps can stretch and shrink. A
// scale has a mark for each knot; any other axis has one at each end. Lengths are in units over
// which a neighbour's weight falls e-fold.
#pragma once

#include <vector>

#include "qfam/adam.hpp"
#include "qfam/space.hpp"

namespace granulearn::qfam {

class Ruler {
 public:
  /// A place, in terms that hold however the marks move.
  struct Spot {
    std::uint32_t mark = 0;
    float share = 0;   ///< Of the way to the next mark.
    float beyond = 0;  ///< Past the end marks, as a share of the whole length.
  };

  Ruler(Axis& axis, double weight);

  [[nodiscard]] Spot spot(double place) const;
  [[nodiscard]] float length() const { return marks_.back().at; }
  [[nodiscard]] float position(Spot spot) const {
    const float from = marks_[spot.mark].at;
    return from + (spot.share * (marks_[spot.mark + 1].at - from)) + (spot.beyond * length());
  }

  /// Sets the marks. `log_scale` is shared by all rulers.
  void lay(float log_scale);
  /// Adds the loss's slope in a position.
  void add_slope(Spot spot, float slope) {
    marks_[spot.mark].slope += slope * (1 - spot.share);
    marks_[spot.mark + 1].slope += slope * spot.share;
    marks_.back().slope += slope * spot.beyond;
  }
  /// Steps along the slopes, and returns the loss's slope in `log_scale`. `prior` is the share of
  /// the rows that they came from, so the pull toward the starting lengths fades as rows grow.
  float step(float rate, float prior);
  /// Moves the axis's knots to where the marks are.
  void apply() const;

 private:
  struct Mark {
    float at = 0;
    float slope = 0;
    float first_gap = 0;  ///< To the next mark, at the start.
    Tuned stretch;        ///< Of that gap; a logarithm.
  };

  Axis* axis_;
  std::vector<Mark> marks_;
  Tuned weight_;  ///< A logarithm.
  float longest_gap_;
};

}  // namespace granulearn::qfam
