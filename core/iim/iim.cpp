#include "iim/iim.hpp"

#include <array>
#include <cassert>
#include <cmath>

#include "iim/tuning.hpp"

namespace granulearn::iim {

bool Polynomial::is_sound(size_t features) const {
  constexpr double kLargestWeight = 1e12;
  return std::abs(constant) <= kLargestWeight && std::ranges::all_of(terms, [&](const Term& term) {
           return term.first < features && std::abs(term.weight) <= kLargestWeight &&
                  (term.second == Term::kAlone || term.second < features);
         });
}

Scores Iim::scores(Row row) const {
  Scores out;
  score_rows(row, {&out, 1});
  return out;
}

Components Iim::components_at(Scores score, std::span<const float> x) const {
  // A polynomial leaves the range of the rows faster than the rules do, so it is held first.
  const double global = target.held(mean_at(target.link, score.global));
  const double local =
      target.link == Link::kIdentity
          ? std::clamp(score.scaled_local, target.low - global, target.high - global)
          : target.held(mean_at(target.link, score.sum())) - global;

  const double shift = target.scale * adjustment.shift(x);
  const auto finished = [&](double value) {
    return target.bounded(value + (adjustment.gain * (value - target.centre)) + shift);
  };
  Components parts{finished(global), local};
  const double prediction = finished(global + local);
  if (parts.sum() != prediction) parts.local = prediction - parts.global;
  // The sum is rounded, and must not come out beyond a bound.
  if (target.bounded(parts.sum()) != parts.sum()) parts.local = std::nextafter(parts.local, 0.0);
  return parts;
}

std::vector<Components> Iim::components(const Inputs& inputs) const {
  std::vector<Components> out(inputs.rows());
  std::array<Scores, kChunkRows> chunk;
  for (size_t first = 0; first < out.size(); first += kChunkRows) {
    const size_t count = std::min(kChunkRows, out.size() - first);
    score_rows(inputs.row(first), std::span(chunk).first(count));
    for (size_t i = 0; i < count; ++i) out[first + i] = components_at(chunk[i], encoded_.row(i));
  }
  return out;
}

Components Iim::components(Row row) const {
  const Scores score = scores(row);
  return components_at(score, last_features());
}

Reach Iim::reach(Row row, double score, double coverage) const {
  const std::span<const float> x = last_features();
  const double spread = calibration.spread(score, x);
  const Reach near = calibration.quantiles.at(score, coverage);

  // What no held-out row vouches for is taken to be a further, independent error. It is given for a
  // coverage of 90%, and for others goes by the quantiles of the logistic distribution.
  const double tail = logarithm((1 + coverage) / (1 - coverage)) / logarithm(19);
  const double far = tail * tuning::kWidthPerNovelty * calibration.novelty(features, row, x) *
                     (target.deviation / target.scale);
  // A level that wanders is off by the root of the horizon, and a wrong slope by the horizon.
  const double ahead = std::min(trend.horizon(row) / tuning::kBacktestShare, 1e6);
  const double drift = tail * calibration.drift * std::sqrt((ahead + (ahead * ahead)) / 2);
  const double by_time = drift * slope_at(target.link, mean_at(target.link, score));
  const auto combined = [&](double known) {
    known = std::max(known * spread, 0.0);
    return std::sqrt((known * known) + (by_time * by_time)) + far;
  };
  return {combined(near.below), combined(near.above)};
}

Interval Iim::interval(Row row, double coverage) const {
  assert(coverage > 0 && coverage < 1);
  const Scores score = scores(row);
  const double prediction = components_at(score, last_features()).sum();
  const auto [below, above] = reach(row, score.sum(), coverage);
  const double unit = target.scale * adjustment.stretch;
  Interval out{std::max(prediction - (unit * below), target.floor),
               std::min(prediction + (unit * above), target.ceiling)};
  if (!target.whole) return out;
  // No count lies between a bound and the next whole number inward.
  return {std::min(std::ceil(out.lower), std::floor(prediction)) + 0.0,
          std::max(std::floor(out.upper), std::ceil(prediction))};
}

std::vector<Vote> Iim::votes(Row row) const {
  (void)scores(row);
  std::vector<Vote> out;
  for (const RuleSet& set : sets) {
    fire(set, encoded_, {{0}}, firing_);
    for (size_t r = 0; r < set.size(); ++r) {
      const double strength = firing_.strength(r);
      out.push_back(
          {out.size(), set.summaries[r].context, strength, strength * firing_.conclusions[r]});
    }
  }
  size_t rule = out.size();
  for (const Box& box : boxes.list()) {
    if (box.holds(last_features()))
      out.push_back({rule, contexts.nearest(box.conclusion), 1, box.conclusion});
    ++rule;
  }
  return out;
}

Reach Iim::fuzzy_reach(Row row) const {
  Reach out;
  for (const Vote& vote : votes(row)) {
    const size_t t = vote.context;
    out.below += target.scale * vote.strength * (contexts.mode(t) - contexts.lower(t));
    out.above += target.scale * vote.strength * (contexts.upper(t) - contexts.mode(t));
  }
  return out;
}

bool Iim::fits(size_t columns) const {
  return additive.fits(columns) && (!trend.exists() || trend.column < columns) &&
         std::ranges::all_of(features, [&](const Feature& f) { return f.column < columns; });
}

void Iim::persist(Archive& archive) {
  persist_options(archive, options.fields());
  archive.section("INPT", features, target);
  archive.section("GLOB", polynomial, additive, trend);
  archive.section("RULE", contexts, sets, boxes);
  archive.section("INTV", calibration);
  archive.section("ADJT", adjustment);
  archive.section("REPT", report);
  if (!archive.reading()) return;

  encoded_ = {};
  const size_t count = features.size();
  archive.require(polynomial.is_sound(count) && adjustment.shift.is_sound(count) &&
                  calibration.is_sound(count) && additive.outputs() <= 1);
  for (const RuleSet& set : sets) {
    archive.require(set.kind == options.local);
    for (const size_t input : set.inputs) archive.require(input < count);
    for (const RuleSet::Summary& summary : set.summaries)
      archive.require(summary.context < contexts.size());
  }
  for (const Box& box : boxes.list()) {
    archive.require(contexts.size() > 0);
    for (const Side& side : box.sides) archive.require(side.input < count);
  }
}

}  // namespace granulearn::iim
