#include "qfam/network.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "qfam/lanes.hpp"
#include "qfam/survivors.hpp"

namespace granulearn::qfam {
namespace {

/// Eq. 7 asks only for "a small positive value".
constexpr double kDelta = 1e-6;

/// Dropping by value alone leaves only the boxes of crowded regions, which skews a soft vote. A
/// shuffled table's early boxes are a fair sample of it; a stream's newest must get their chance.
double youth_bonus(Preset preset, Source source) {
  if (preset == Preset::kPaper) return 0.5;
  return source == Source::kTable ? -10 : 4;
}

thread_local std::vector<std::int32_t> coordinates;
thread_local std::vector<Boxes::Near> passing;
/// For so many more rows, that list is expected to be long. This changes time, never a result.
thread_local int crowded_rows = 0;

}  // namespace

void Rating::persist(Archive& archive) {
  archive(label, q, rewards, penalties);
  for (const double number : {q, rewards - 1, penalties}) {
    archive.require(number >= 0 && number <= 1e18);
  }
  refresh();
}

void Rating::refresh() {
  // A reward adds about 0.4 to Q at the paper's rates, so support is near the log of the rewards.
  support = static_cast<float>(logarithm(1 + (2.5 * q)));
  trust = static_cast<float>(logarithm(rewards / (rewards + penalties + 1)));
}

double Rating::value() const {
  return std::sqrt(1 + (2.5 * q)) * rewards / (rewards + penalties + 1);
}

Network::Network(std::vector<Gain> gains, bool fine)
    : gains_(std::move(gains)), boxes_(gains_.size(), fine) {
  sum_gains();
}

void Network::sum_gains() {
  length_ = 0;
  for (const Gain& gain : gains_) length_ += gain.length;
  mean_gain_ = length_ / static_cast<double>(gains_.size());
}

Point Network::point(std::span<const Place> places) const {
  if (coordinates.size() < gains_.size()) coordinates.resize(gains_.size());
  std::int32_t* out = coordinates.data();
  for (const Gain& gain : gains_) *out++ = gain.coordinate(places[gain.axis]);
  return {coordinates.data(), gains_.size()};
}

double Network::choice(size_t node, double span, const Options& options) const {
  return (length_ - span) /
         ((options.choice * mean_gain_) + greatest(length_ - boxes_.size(node), 0.0));
}

double Network::greatest_span(const Options& options) const {
  const double vigilance = options.vigilance.value_or(0);
  double limit = std::floor((1 - vigilance) * length_) + 1;
  while (match(limit) < vigilance) --limit;
  return limit;
}

Boxes::Near Network::best_of(std::span<const Boxes::Near> nodes, const Options& options) const {
  Boxes::Near chosen = nodes.front();
  double best = -1;
  for (const Boxes::Near& near : nodes) {
    const double value = choice(near.box, near.span, options);
    if (value > best) std::tie(best, chosen) = std::pair(value, near);
  }
  return chosen;
}

void Network::find_candidates(Point point, int label, const Options& options) const {
  const double limit = greatest_span(options);
  boxes_.scan(point);
  // Where hundreds of nodes pass, most rows are settled by the few that all but hold them: a node
  // that is farther than `reach` has a choice value below 1 - reach / (|A| + alpha).
  if (crowded_rows > 0) {
    --crowded_rows;
    const double reach = limit / 16;
    boxes_.within(point, limit, reach, passing);
    if (!passing.empty()) {
      const Boxes::Near best = best_of(passing, options);
      const double unbeaten = 1 - (0.99 * reach / (length_ + (options.choice * mean_gain_)));
      if (choice(best.box, best.span, options) > unbeaten) {
        if (ratings_[best.box].label == label) return passing.assign(1, best);
        // Match tracking will rule out every node of greater span.
        return boxes_.within(point, best.span, limit, passing);
      }
    }
  }
  boxes_.within(point, limit, limit, passing);
  if (passing.size() > 40) crowded_rows = 64;
}

/// Eq. 12 and 13, with the match value of Eq. 4 as vig(j).
void Network::reinforce(size_t node, bool rewarded, double match, const Options& options) {
  Rating& rating = ratings_[node];
  const double before = rating.q;
  rating.q += options.q_rate * ((rewarded ? 1 : 0) + (options.discount * match));
  (rewarded ? rating.rewards : rating.penalties) += 1;
  rating.refresh();
  greatest_q_ = std::max(greatest_q_, rating.q);
  if (before == least_q_ && rating.q > before && --at_least_q_ == 0) find_q_range();
}

void Network::find_q_range() {
  least_q_ = greatest_q_ = ratings_.empty() ? 0 : ratings_.front().q;
  for (const Rating& rating : ratings_) {
    least_q_ = std::min(least_q_, rating.q);
    greatest_q_ = std::max(greatest_q_, rating.q);
  }
  at_least_q_ = 0;
  for (const Rating& rating : ratings_) at_least_q_ += rating.q == least_q_ ? 1 : 0;
}

bool Network::learn(Point point, int label, const Options& options, Source source) {
  find_candidates(point, label, options);
  std::vector<Boxes::Near>& left = passing;
  bool at_once = true;
  for (; !left.empty(); at_once = false) {
    const Boxes::Near chosen = best_of(left, options);
    const bool right = ratings_[chosen.box].label == label;
    reinforce(chosen.box, right, match(chosen.span), options);
    if (right) {
      boxes_.grow(chosen.box, point, options.learning_rate);
      return at_once;
    }
    // Match tracking, Eq. 7. The auto preset still admits an equal match (Carpenter and Markuzon,
    // 1998), or each repeat of a row that has had two labels would add a node.
    const double vigilance = match(chosen.span) + (options.preset == Preset::kPaper ? kDelta : 0);
    std::erase_if(left, [&](const Boxes::Near& near) {
      return match(near.span) < vigilance || near.box == chosen.box;
    });
  }
  const size_t room =
      std::max<size_t>(options.max_nodes.value_or(SIZE_MAX) / options.members.value_or(1), 1);
  if (count() >= room)
    keep(making_room(ratings_, room, label, youth_bonus(options.preset, source)));
  // No uncommitted node competes, and a new node commits at once whatever the learning rate:
  // Eq. 8 from weights of 1 would give a box turned inside out. Its Q-value starts at 0.
  add(point, point, {.label = label});
  return at_once;
}

void Network::add(Point low, Point high, Rating rating) {
  rating.refresh();
  boxes_.add(low, high);
  ratings_.push_back(rating);
  if (count() == 1 || rating.q < least_q_) {
    least_q_ = rating.q;
    at_least_q_ = 0;
  }
  at_least_q_ += rating.q == least_q_ ? 1 : 0;
  greatest_q_ = std::max(greatest_q_, rating.q);
}

double Network::normalized_q(size_t node) const {
  return greatest_q_ > least_q_ ? (ratings_[node].q - least_q_) / (greatest_q_ - least_q_) : 0;
}

Network::Winner Network::winner(Point point, const Options& options,
                                std::span<const double> handicaps) const {
  const double lambda = options.choice_weight.value_or(1);
  const auto strength = [&](size_t node, double span) {  // Eq. 14
    return (lambda * choice(node, span, options)) + ((1 - lambda) * normalized_q(node)) -
           handicaps[static_cast<size_t>(ratings_[node].label)];
  };
  boxes_.scan(point);
  boxes_.within(point, greatest_span(options), length_, passing);
  Winner winner{.passed = !passing.empty()};
  double best = -HUGE_VAL;
  const auto consider = [&](size_t node, double span) {
    const double value = strength(node, span);
    if (value > best) std::tie(best, winner.node) = std::pair(value, node);
  };
  for (const Boxes::Near& near : passing) consider(near.box, near.span);
  // The paper gives no answer when no node passes: the strongest of all does.
  for (size_t node = 0; !winner.passed && node < count(); ++node) {
    if (strength(node, boxes_.least_span(node)) > best) consider(node, boxes_.span(node, point));
  }
  return winner;
}

void Network::keep(std::span<const std::uint8_t> stays) {
  boxes_.keep(stays);
  size_t kept = 0;
  for (size_t node = 0; node < stays.size(); ++node) {
    if (stays[node] != 0) ratings_[kept++] = ratings_[node];
  }
  ratings_.resize(kept);
  find_q_range();
}

void Network::persist(Archive& archive) {
  archive(gains_, boxes_, ratings_);
  if (!archive.reading()) return;
  archive.require(boxes_.axes() == gains_.size() && boxes_.count() == ratings_.size());
  for (const Gain& gain : gains_) archive.require(gain.length > 0 && gain.length <= kWhole);
  sum_gains();
  find_q_range();
}

}  // namespace granulearn::qfam
