// What a space keeps of its columns, and its part of a model file.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <limits>

#include "numeric/exp_log.hpp"
#include "qfam/space/space.hpp"

namespace granulearn::qfam {

double simplest_between(double low, double high) {
  if (low <= 0 && high >= 0) return 0;
  const double middle = std::clamp((low / 2) + (high / 2), low, high);
  const double size = std::abs(middle);
  if (size < 1e-12 || size > 1e15) return middle;
  // Powers of ten up to 1e22 are exact, so each candidate is the double nearest to its decimal.
  double step = 1;
  while (step * 10 <= size) step *= 10;
  for (double parts = 1; parts < 1e21; (step > 1 ? step /= 10 : parts *= 10)) {
    const double candidate = std::round(middle * parts / step) * step / parts;
    if (candidate >= low && candidate <= high) return candidate;
  }
  return middle;
}

void draw_sketch(std::span<const double> scores, std::span<float> sketch) {
  // At half the log-odds, rows that the stage is sure of still differ.
  const double top = scores.empty() ? 0 : std::ranges::max(scores);
  float all = 0;
  for (size_t label = 0; label < scores.size(); ++label) {
    const auto chance = static_cast<float>(exponential((scores[label] - top) / 2));
    all += chance;
    for (size_t digit = 0; digit < kSketch && label >> digit != 0; ++digit) {
      if ((label >> digit & 1U) != 0) sketch[digit] += chance;
    }
  }
  for (float& part : sketch) part = all > 0 ? part / all : 0;
}

void Column::note(InputKind cell_kind, double value) {
  if (std::isnan(value)) return;
  if (cell_kind == InputKind::kText) value = 0;
  if (std::isnan(fill)) {
    kind = cell_kind;
    fill = low = high = value;
  }
  low = std::min(low, value);
  high = std::max(high, value);
  if (!is_category() || value < 0 || value >= kMaxLevels) return;
  const auto code = static_cast<size_t>(value);
  if (code >= learned.size()) learned.resize(code + 1);
  learned[code] = 1;
}

double Column::simplest(double from, double to) const {
  from = std::max(from, -DBL_MAX);
  to = std::min(to, DBL_MAX);
  const double unit = kind == InputKind::kDate ? kDay : 1;
  return std::clamp(simplest_between(from / unit, to / unit) * unit, from, to);
}

void Column::round_range() {
  if (is_category() || std::isnan(fill)) return;
  const double slack = low < high ? half_gap(low, high) / 16 : std::abs(low) / 8;
  // The ends keep their signs, lest a small positive least value pass for 0.
  low = simplest(low > 0 ? std::max(low - slack, low / 2) : low - slack, low);
  high = simplest(high, high + slack);
}

void Column::persist(Archive& archive) {
  archive(kind, fill, low, high, learned);
  archive.require(kind <= InputKind::kText && learned.size() <= kMaxLevels);
  if (std::isnan(fill)) return;
  archive.require(-DBL_MAX <= low && low <= fill && fill <= high && high <= DBL_MAX);
  archive.require(!is_category() || fill == kUnseen || knows(fill));
}

void Axis::persist(Archive& archive) {
  archive(input, kind, knots, places, other, part);
  archive.require(kind <= Kind::kScore && other >= 0 && other <= 1 &&
                  part < (kind == Kind::kCycle ? 6 : kSketch));
  for (const double place : places) archive.require(!(place < 0 || place > 1));
  if (kind != Kind::kScale) return;
  archive.require(!knots.empty() && knots.size() == places.size());
  for (size_t i = 0; i < knots.size(); ++i) {
    archive.require(std::isfinite(knots[i]) && std::isfinite(places[i]));
    archive.require(i == 0 || (knots[i - 1] < knots[i] && places[i - 1] <= places[i]));
  }
}

void Space::persist(Archive& archive) {
  archive(columns, axes, linear);
  for (const Axis& axis : axes) {
    archive.require(axis.input < std::max<size_t>(columns.size(), 1));
    if (axis.kind == Axis::Kind::kBlank || axis.kind == Axis::Kind::kScore) continue;
    archive.require(!columns.empty());
    const Column& column = columns[axis.input];
    archive.require(!std::isnan(column.fill) &&
                    column.is_category() == (axis.kind == Axis::Kind::kLevels));
  }
}

}  // namespace granulearn::qfam
