#include "qfam/stream/trigger.hpp"

#include <algorithm>

#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

/// An era has few early renewals, after 16, 64, 256 and 1,024 surprises, so their cost is bounded.
constexpr size_t kEarlyRenewals = 4;
/// Recalled rows are a poor second to real ones, so a fit stands until it is outnumbered.
constexpr double kOutnumbered = 2;
/// The rows over which the usual error rate and the short memories' saving fade.
constexpr double kWatchedRows = 1000;

}  // namespace

Cause cause_of(const Signs& signs) {
  if (signs.empty) return Cause::kGrowth;
  const bool is_new_era = signs.rows >= tuning::kEra * signs.era;
  const bool may_be_early = signs.early < kEarlyRenewals;
  const double patience = may_be_early ? 16U << (2 * signs.early) : 1e300;
  if (!signs.renews) {
    if (may_be_early && signs.new_column) return Cause::kMisfit;
    if (signs.unkept > 0) return Cause::kNone;
    if (signs.far_rows + signs.confusion >= patience) return Cause::kMisfit;
    return is_new_era ? Cause::kGrowth : Cause::kNone;
  }
  if (signs.half_life && signs.since >= std::max(*signs.half_life, 32.0)) return Cause::kGrowth;
  if (signs.changed && !signs.half_life) return Cause::kChange;
  if (signs.unkept == 0) {
    if (signs.fresh > signs.sampled / 12) return Cause::kGrowth;
    const bool misfits =
        signs.new_column || signs.outgrown_class || signs.far_rows + signs.confusion >= patience;
    return may_be_early && misfits ? Cause::kMisfit : Cause::kNone;
  }
  if (signs.sampled >= kOutnumbered * signs.unkept && (signs.covers || signs.recalls))
    return Cause::kGrowth;
  if (signs.recalls && signs.confusion >= 3 * patience) return Cause::kMisfit;
  const bool is_ripe = is_new_era && signs.sampled >= std::min(signs.unkept / 2, signs.room);
  const bool has_column = signs.new_column && signs.since >= 4 * patience;
  return signs.covers && (is_ripe || has_column) ? Cause::kRival : Cause::kNone;
}

void Watch::note(double number, bool missed, double saved) {
  const double error = missed ? 1 : 0;
  excess = std::max(excess + error - usual - tuning::kErrorSlack, 0.0);
  if (excess == 0) began = number + 1;
  weight = std::min(weight + 1, kWatchedRows);
  usual += (error - usual) / weight;
  saving += (saved - saving) / kWatchedRows;
}

std::optional<double> Watch::onset(double now) const {
  if (excess >= tuning::kAlarm) return began;
  const auto longest = static_cast<double>(tuning::kHorizons.back());
  if (saving >= tuning::kStaleLoss && now - quiet >= longest) return now - longest;
  return {};
}

void Watch::acquit(double now) {
  excess = 0;
  began = quiet = now;
}

}  // namespace granulearn::qfam
