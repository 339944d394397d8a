#include "numeric/round_numbers.hpp"

#include <array>
#include <cmath>

#include "base/text.hpp"

namespace granulearn {
namespace {

/// Ever finer steps. A step is `size / parts`, because no double is exactly a tenth.
class Steps {
 public:
  /// Starts at a step greater than `width`, or at a day.
  Steps(double width, InputKind kind) : date_(kind == InputKind::kDate) {
    if (date_) size_ = kDateSteps[0];
    while (!date_ && size_ <= width && size_ < 1e306) size_ *= 10;
  }

  /// The multiple of the step at or below `value`, or the one `ahead` steps after that.
  [[nodiscard]] double floor(double value, double ahead = 0) const {
    return (std::floor(value * parts_ / size_) + ahead) * size_ / parts_;
  }
  [[nodiscard]] double nearest(double value) const {
    // Powers of ten are exact only up to 1e22; beyond that, stray last digits must be cleared.
    const double multiple = std::round(value * parts_ / size_) * size_ / parts_;
    return size_ <= 1e22 && parts_ <= 1e22 ? multiple : round_to_digits(multiple, 14);
  }

  /// False when there is no finer step.
  bool refine() {
    if (date_) {
      if (++taken_ == kDateSteps.size()) return false;
      size_ = kDateSteps[taken_];
    } else if (size_ > 5) {
      size_ = std::round(size_ / 10);
    } else {
      parts_ *= 10;
    }
    return parts_ < 1e308;
  }

 private:
  static constexpr std::array<double, 5> kDateSteps{kDay, 3'600'000, 60'000, 1000, 1};

  bool date_;
  size_t taken_ = 0;
  double size_ = 1;
  double parts_ = 1;
};

}  // namespace

double bound_between(double low, double high, InputKind kind) {
  const double middle = (low / 2) + (high / 2);
  // Clear of both ends, to leave a margin for the rows still to come.
  const double reach = 0.75 * (middle - low);
  Steps steps(high - low, kind);
  do {
    const double value = steps.nearest(middle);
    if (std::abs(value - middle) <= reach && value >= low && value < high) return value + 0.0;
    // Between neighbours such as 2 and 3 there is nothing, and "<= 2" reads better than "<= 2.5".
  } while ((steps.floor(middle) != low || steps.floor(middle, 1) != high) && steps.refine());
  return low;
}

}  // namespace granulearn
