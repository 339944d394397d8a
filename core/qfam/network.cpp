#include "qfam/network.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace granulearn::qfam {
namespace {

/// Eq. 7 asks only for "a small positive value".
constexpr double kDelta = 1e-6;

thread_local std::vector<std::int32_t> coordinates;
thread_local std::vector<Boxes::Near> passing;

}  // namespace

void Rating::persist(Archive& archive) {
  archive(label, q, rewards, penalties);
  for (const double number : {q, rewards - 1, penalties}) {
    archive.require(number >= 0 && number <= 1e18);
  }
}

std::int32_t Gain::coordinate(double place) const {
  return static_cast<std::int32_t>(std::floor((place * length) + 0.5));
}

Network::Network(std::vector<Gain> gains, bool fine)
    : gains_(std::move(gains)), boxes_(gains_.size(), fine) {
  for (const Gain& gain : gains_) length_ += gain.length;
}

Point Network::point(std::span<const double> places) const {
  if (coordinates.size() < gains_.size()) coordinates.resize(gains_.size());
  std::int32_t* out = coordinates.data();
  for (const Gain& gain : gains_) *out++ = gain.coordinate(places[gain.axis]);
  return {coordinates.data(), gains_.size()};
}

double Network::choice(size_t node, double span, const Options& options) const {
  const double unit = length_ / static_cast<double>(gains_.size());
  return (length_ - span) / ((options.choice * unit) + std::max(length_ - boxes_.size(node), 0.0));
}

std::vector<Boxes::Near>& Network::candidates(Point point, const Options& options) const {
  const double vigilance = options.vigilance.value_or(0);
  double limit = std::floor((1 - vigilance) * length_) + 1;
  while (match(limit) < vigilance) --limit;
  boxes_.scan(point);
  boxes_.within(point, limit, passing);
  return passing;
}

/// Eq. 12 and 13, with the match value of Eq. 4 as vig(j).
void Network::reinforce(size_t node, bool rewarded, double match, const Options& options) {
  Rating& rating = ratings_[node];
  const double before = rating.q;
  rating.q += options.q_rate * ((rewarded ? 1 : 0) + (options.discount * match));
  (rewarded ? rating.rewards : rating.penalties) += 1;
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

void Network::learn(Point point, int label, const Options& options) {
  std::vector<Boxes::Near>& left = candidates(point, options);
  while (!left.empty()) {
    // Eq. 3: the first of the greatest.
    Boxes::Near chosen = left.front();
    double best = -1;
    for (const Boxes::Near& near : left) {
      const double value = choice(near.box, near.span, options);
      if (value > best) std::tie(best, chosen) = std::pair(value, near);
    }
    const bool right = ratings_[chosen.box].label == label;
    reinforce(chosen.box, right, match(chosen.span), options);
    if (right) return boxes_.grow(chosen.box, point, options.learning_rate);
    // Match tracking, Eq. 7.
    const double vigilance = match(chosen.span) + kDelta;
    std::erase_if(left, [&](const Boxes::Near& near) { return match(near.span) < vigilance; });
  }
  // No uncommitted node competes, and a new node commits at once whatever the learning rate:
  // Eq. 8 from weights of 1 would give a box turned inside out. Its Q-value starts at 0.
  boxes_.add(point, point);
  ratings_.push_back({.label = label});
  at_least_q_ = least_q_ == 0 ? at_least_q_ + 1 : 1;
  least_q_ = 0;
}

double Network::normalized_q(size_t node) const {
  return greatest_q_ > least_q_ ? (ratings_[node].q - least_q_) / (greatest_q_ - least_q_) : 0;
}

double Network::value(size_t node) const {
  const Rating& rating = ratings_[node];
  return std::sqrt(rating.rewards) * rating.rewards / (rating.rewards + rating.penalties + 1);
}

Network::Winner Network::winner(Point point, const Options& options) const {
  const double lambda = options.choice_weight.value_or(1);
  const auto strength = [&](size_t node, double span) {  // Eq. 14
    return (lambda * choice(node, span, options)) + ((1 - lambda) * normalized_q(node));
  };
  const std::vector<Boxes::Near>& passed = candidates(point, options);
  Winner winner{.passed = !passed.empty()};
  double best = -HUGE_VAL;
  const auto consider = [&](size_t node, double span) {
    const double value = strength(node, span);
    if (value > best) std::tie(best, winner.node) = std::pair(value, node);
  };
  for (const Boxes::Near& near : passed) consider(near.box, near.span);
  // The paper gives no answer when no node passes: the strongest of all does.
  for (size_t node = 0; !winner.passed && node < count(); ++node) {
    if (strength(node, boxes_.least_span(node)) > best) consider(node, boxes_.span(node, point));
  }
  return winner;
}

void Network::keep(std::span<const size_t> nodes) {
  boxes_.keep(nodes);
  std::vector<Rating> kept;
  kept.reserve(nodes.size());
  for (const size_t node : nodes) kept.push_back(ratings_[node]);
  ratings_ = std::move(kept);
  find_q_range();
}

void Network::persist(Archive& archive) {
  archive(gains_, boxes_, ratings_);
  if (!archive.reading()) return;
  archive.require(boxes_.axes() == gains_.size() && boxes_.count() == ratings_.size());
  length_ = 0;
  for (const Gain& gain : gains_) {
    archive.require(gain.length > 0 && gain.length <= kFineLength);
    length_ += gain.length;
  }
  find_q_range();
}

}  // namespace granulearn::qfam
