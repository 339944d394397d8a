#include "qfam/stream/short_memory.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/exp_log.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

/// The floors of a short memory's shares and of the committee's chances. They bound the gradients.
constexpr double kShareFloor = 0.1;
constexpr double kChanceFloor = 1e-3;
/// The distances in two vectors.
constexpr size_t kPassed = 16;

}  // namespace

void ShortMemory::remember(const Committee& committee, const Poll& poll, int label,
                           Search& search) {
  if (!committee.plan.short_memory || committee.metric.empty()) return;
  if (labels_.empty()) points_ = Boxes(committee.metric.size(), false);
  newest_ = labels_.empty() ? 0 : (newest_ + 1) % tuning::kHorizons.back();
  find_point(committee.metric, poll.places, search);
  points_.put(newest_, search.point, search.point);
  labels_.resize(points_.count());
  labels_[newest_] = label;
}

void ShortMemory::consult(const Committee& committee, const Poll& poll,
                          Workspace& workspace) const {
  static_assert(kMemories == tuning::kHorizons.size() + 1);
  Search& search = workspace.search;
  find_point(committee.metric, poll.places, search);
  points_.scan(search.point, search.point, search);
  // From the newest row back. `nearest` holds distances above slots, the least first.
  std::array<std::uint32_t, tuning::kShortVoters> nearest{};
  nearest.fill(UINT32_MAX);
  const std::uint16_t* const spans = search.spans.data();
  const size_t count = labels_.size();
  size_t age = 0;
  size_t slot = newest_;
  for (size_t h = 0; h < tuning::kHorizons.size(); ++h) {
    for (const size_t end = std::min(tuning::kHorizons[h], count); age < end; ++age) {
      // Few rows are among the nearest so far, so most are passed over in whole vectors.
      const auto bound = static_cast<std::uint16_t>(nearest.back() >> 16U);
      while (slot % kPassed == 0 && slot > 0 && age + kPassed < end) {
        const auto is_nearer = [&](size_t back) {
          return lanes::load<lanes::UShorts>(spans + slot + 1 - back) < bound;
        };
        if (lanes::lane_bits(is_nearer(kPassed), is_nearer(kPassed / 2)) != 0) break;
        slot -= kPassed;
        age += kPassed;
      }
      if (spans[slot] < nearest.back() >> 16U) {
        size_t at = nearest.size() - 1;
        for (; at > 0 && spans[slot] < nearest[at - 1] >> 16U; --at) nearest[at] = nearest[at - 1];
        nearest[at] = (std::uint32_t{spans[slot]} << 16U) | static_cast<std::uint32_t>(slot);
      }
      slot = (slot == 0 ? count : slot) - 1;
    }
    // A row's vote falls with the square of its distance.
    const auto term = [&](std::uint32_t entry) -> double& {
      return workspace
          .opinions[(static_cast<size_t>(labels_[entry & 0xFFFFU]) * kMemories) + h + 1];
    };
    double all = 0;
    for (const std::uint32_t entry : nearest) {
      if (entry == UINT32_MAX) break;
      const double distance = (entry >> 16U) + (committee.unit / 4);
      term(entry) -= 1 / (distance * distance);
      all -= 1 / (distance * distance);
    }
    for (const std::uint32_t entry : nearest) {
      // Sums are negative until they have become terms.
      if (entry == UINT32_MAX || term(entry) >= 0) continue;
      term(entry) = logarithm(1 + (term(entry) / (all * kShareFloor)));
    }
  }
}

void ShortMemory::mix(const Committee& committee, const Poll& poll, const Turns& turns,
                      std::span<double> chances, Workspace& workspace) const {
  workspace.opinions.assign(chances.size() * kMemories, 0);
  if (labels_.empty()) return;
  consult(committee, poll, workspace);
  double before = 0;
  double after = 0;
  for (size_t c = 0; c < chances.size(); ++c) {
    if (!turns.is_current(c)) continue;
    double* const terms = &workspace.opinions[c * kMemories];
    terms[0] = logarithm(chances[c] + kChanceFloor);
    // So that a say of 1 leaves the committee's chance as it is, floor or not.
    double change = -terms[0];
    for (size_t m = 0; m < kMemories; ++m) change += says_[m] * terms[m];
    before += chances[c];
    after += chances[c] =
        (chances[c] + (kChanceFloor * std::max(1 - says_[0], 0.0))) * exponential(change);
  }
  for (size_t c = 0; c < chances.size(); ++c) {
    if (turns.is_current(c)) chances[c] *= before / after;
  }
}

void ShortMemory::rate(const Committee& committee, size_t label, const Turns& turns,
                       std::span<const double> chances, const Workspace& workspace) {
  if (labels_.empty()) return;
  Says expected{};
  double all = 0;
  for (size_t c = 0; c < chances.size(); ++c) {
    if (!turns.is_current(c)) continue;
    all += chances[c];
    for (size_t m = 0; m < kMemories; ++m)
      expected[m] += chances[c] * workspace.opinions[(c * kMemories) + m];
  }
  for (size_t m = 0; m < kMemories; ++m) {
    // A half-life rules out the memories that are shorter.
    if (m > 0 &&
        static_cast<double>(tuning::kHorizons[m - 1]) < committee.options.half_life.value_or(0))
      continue;
    const double gradient = workspace.opinions[(label * kMemories) + m] - (expected[m] / all);
    says_[m] = std::clamp(says_[m] + (tuning::kSayRate * gradient), 0.0, 2.0);
  }
}

void ShortMemory::persist(Archive& archive) {
  archive(points_, labels_, newest_);
  for (double& say : says_) {
    archive(say);
    archive.require(say >= 0 && say <= 2);
  }
  archive.require(points_.count() == labels_.size() && labels_.size() <= tuning::kHorizons.back() &&
                  !points_.fine() && (labels_.empty() || newest_ < labels_.size()));
}

bool ShortMemory::fits(const Committee& committee, size_t classes) const {
  return labels_.empty() ||
         (points_.axes() == committee.metric.size() && std::ranges::all_of(labels_, [&](int label) {
            return static_cast<size_t>(label) < classes;
          }));
}

}  // namespace granulearn::qfam
