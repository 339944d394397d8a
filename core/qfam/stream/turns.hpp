// Which classes are taking turns in a stream.
//
// Rows of one class say that it is common now, but nothing about the classes that are absent: a
// file in class order, or a lesson in a new class, must not wipe those out. So evidence of change
// counts only among the current classes, those that keep coming back.
#pragma once

#include <vector>

#include "base/archive.hpp"

namespace granulearn::qfam {

/// A turn is a run of rows of one class, and time is counted in turns.
class Turns {
 public:
  void note(size_t label);
  /// It has come back at least once, and has not been away for much longer than it was then. No
  /// class is current during a long run of one that has had few turns.
  [[nodiscard]] bool is_current(size_t label) const;
  [[nodiscard]] bool is_long_run() const;

  void persist(Archive& archive) { archive(classes_, now_, run_, is_regular_); }

 private:
  struct Class {
    double turns = 0;
    double last = 0;
    double absence = 0;  ///< Its longest absence, fading with each return.

    void persist(Archive& archive) { archive(turns, last, absence); }
  };

  std::vector<Class> classes_;
  double now_ = 0;
  double run_ = 0;           ///< The rows of this turn.
  bool is_regular_ = false;  ///< Its class has had many.
};

}  // namespace granulearn::qfam
