#include "iim/inputs/feature.hpp"

#include <numbers>

namespace granulearn::iim {

double Feature::read_derived(double cell) const {
  switch (kind) {
    case Kind::kLog: return std::log(held(cell) - parameter);
    case Kind::kMissing: return std::isnan(cell) ? 1 : 0;
    case Kind::kScore:
      return cell >= 0 && cell < static_cast<double>(scores.size())
                 ? scores[static_cast<size_t>(cell)]
                 : fill;
    default: {
      const double turns = held(cell) / parameter;
      const double angle = 2 * std::numbers::pi * (turns - std::floor(turns));
      return kind == Kind::kSine ? std::sin(angle) : std::cos(angle);
    }
  }
}

double Feature::excess(double cell) const {
  if (kind == Kind::kScore || kind == Kind::kLevel) return cell == kUnseen ? 0.5 : 0;
  if (!is_quantity() || !(cell < least || cell > most)) return 0;
  // A logarithm is continued by its tangent, which rises at least as fast as it would.
  const double edge = cell < least ? least : most;
  const double unit = kind == Kind::kLog ? scale * std::abs(edge - parameter) : scale;
  return std::min(std::abs((cell / 2) - (edge / 2)) / unit * 2, kLargest);
}

void Feature::persist(Archive& archive) {
  archive(column, kind, parameter, fill, low, high, least, most, scores, centre, scale);
  if (!archive.reading()) return;
  archive.require(kind <= Kind::kScore && low <= high && scale > 0 && std::isfinite(scale));
  archive.require(kind != Kind::kLevel || (parameter >= 0 && parameter < kMaxLevels));
  archive.require((kind != Kind::kSine && kind != Kind::kCosine) || parameter >= 1);
  // Standard values of this size cannot overflow a float when they are squared and weighted.
  const auto require_modest = [&](double cell) {
    archive.require(std::abs((read(cell) - centre) / scale) <= 1e6);
  };
  for (const double cell : {kMissing, low, high}) require_modest(cell);
  for (size_t code = 0; code < scores.size(); ++code) require_modest(static_cast<double>(code));
  archive.require(is_quantity() || kind == Kind::kScore || scale >= 1e-6);
}

}  // namespace granulearn::iim
