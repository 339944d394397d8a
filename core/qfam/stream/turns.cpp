#include "qfam/stream/turns.hpp"

#include <algorithm>

#include "qfam/tuning.hpp"

namespace granulearn::qfam {

void Turns::note(size_t label) {
  if (label >= classes_.size()) classes_.resize(label + 1);
  Class& own = classes_[label];
  if (own.turns > 0 && own.last == now_) {
    run_ += 1;
    return;
  }
  if (own.turns > 0) own.absence = std::max(now_ - own.last, 0.95 * own.absence);
  own.last = ++now_;
  own.turns += 1;
  run_ = 1;
  is_regular_ = own.turns >= tuning::kRegularTurns;
}

bool Turns::is_long_run() const { return run_ > tuning::kLongestRun; }

bool Turns::is_current(size_t label) const {
  if (label >= classes_.size() || (is_long_run() && !is_regular_)) return false;
  const Class& own = classes_[label];
  return own.turns > 1 && now_ - own.last <= (3 * own.absence) + tuning::kLongestRun;
}

}  // namespace granulearn::qfam
