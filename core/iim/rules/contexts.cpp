#include "iim/rules/contexts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/task.hpp"
#include "base/text.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {

Contexts::Contexts(std::vector<double> errors, size_t count) {
  errors = sorted(std::move(errors));
  corners_ = {errors.front()};
  for (size_t t = 0; t < count; ++t) {
    corners_.push_back(quantile(errors, share_of((2 * t) + 1, 2 * count)));
  }
  corners_.push_back(errors.back());
}

double Contexts::membership(size_t t, double error) const {
  // How far the error is past the peak before context k, on the way to that of k.
  const auto reached = [&](size_t k) -> double {
    if (k == 0 || k == size()) return k == 0 ? 1 : 0;
    if (error >= mode(k)) return 1;
    return error <= lower(k) ? 0 : (error - lower(k)) / (mode(k) - lower(k));
  };
  return reached(t) - reached(t + 1);
}

size_t Contexts::nearest(double error) const {
  size_t best = 0;
  for (size_t t = 1; t < size(); ++t) {
    if (membership(t, error) > membership(best, error)) best = t;
  }
  return best;
}

std::string Contexts::name(size_t t) const {
  // Only the middle one of an odd number can stand for no error, and only if it covers none.
  const auto sign = [&](size_t k) {
    if ((2 * k) + 1 == size() && lower(k) <= 0 && upper(k) >= 0) return 0;
    return mode(k) < 0 ? -1 : 1;
  };
  if (sign(t) == 0) return "near-zero error";
  size_t alike = 0;
  size_t smaller = 0;
  for (size_t k = 0; k < size(); ++k) {
    if (sign(k) != sign(t)) continue;
    ++alike;
    if (sign(t) < 0 ? k > t : k < t) ++smaller;
  }
  const char* const side = sign(t) < 0 ? "negative error" : "positive error";
  static constexpr auto kSizes =
      std::to_array<std::array<const char*, 4>>({{""},
                                                 {"small ", "large "},
                                                 {"small ", "medium ", "large "},
                                                 {"small ", "medium ", "large ", "very large "}});
  if (alike <= kSizes.size()) return concat({kSizes[alike - 1][smaller], side});
  return concat({side, " of size ", smaller + 1, " in ", alike});
}

void Contexts::persist(Archive& archive) {
  archive(corners_);
  archive.require(corners_.size() >= 2 && corners_.size() <= 1024);
  for (const double corner : corners_) archive.require(std::abs(corner) <= 1e12);
}

}  // namespace granulearn::iim
