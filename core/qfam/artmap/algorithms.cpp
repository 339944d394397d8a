// Algorithms 1 and 2 of the paper.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <tuple>
#include <utility>

#include "qfam/artmap/network.hpp"
#include "qfam/artmap/survivors.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {

void find_point(std::span<const Gain> gains, std::span<const Place> places, Search& search) {
  search.point.resize(gains.size());
  std::int32_t* out = search.point.data();
  for (const Gain& gain : gains) *out++ = gain.coordinate(places[gain.axis]);
}

void Network::scan(std::span<const Place> places, Search& search) const {
  find_point(gains_, places, search);
  boxes_.scan(search.point, search.point, search);
}

double Network::greatest_span(const Constants& constants) const {
  double limit = std::floor((1 - constants.rho) * length_) + 1;
  while (match(limit) < constants.rho) --limit;
  return limit;
}

Search::Near Network::best_of(const Search& search, const Constants& constants) const {
  Search::Near chosen = search.found.front();
  double best = -1;
  for (const Search::Near& near : search.found) {
    const double value = choice(near.box, near.span, constants);
    if (value > best) std::tie(best, chosen) = std::pair(value, near);
  }
  return chosen;
}

void Network::find_candidates(int label, const Constants& constants, Search& search) const {
  const double limit = greatest_span(constants);
  // Where hundreds of nodes pass, most rows are settled by the few that all but hold them: a node
  // that is farther than `reach` has a choice value below 1 - reach / (|A| + alpha).
  if (search.crowded_rows > 0) {
    --search.crowded_rows;
    const double reach = limit / 16;
    boxes_.within(limit, reach, search);
    if (!search.found.empty()) {
      const Search::Near best = best_of(search, constants);
      const double unbeaten = 1 - (0.99 * reach / (length_ + (constants.alpha * mean_gain_)));
      if (choice(best.box, best.span, constants) > unbeaten) {
        if (ratings_[best.box].label == label) return search.found.assign(1, best);
        // Match tracking will rule out every node of greater span.
        return boxes_.within(best.span, limit, search);
      }
    }
  }
  boxes_.within(limit, limit, search);
  if (search.found.size() > 40) search.crowded_rows = 64;
}

/// Eq. 12 and 13, with the match value of Eq. 4 as vig(j): Q += xi * (r + gamma * vig).
///
/// That sum never falls, so it counts a node's rows and says little of how right it is. Unless the
/// network is the published one, Q moves toward the same return instead, as in ordinary Q-learning:
/// Q += rate * ((r + gamma * vig) / (1 + gamma) - Q). The rate starts at xi and falls as that of a
/// mean does, down to a floor, so Q is a fading record of being right.
void Network::reinforce(size_t node, bool rewarded, double match, const Constants& constants) {
  Rating& rating = ratings_[node];
  const double xi = constants.xi;
  const double outcome = (rewarded ? 1 : 0) + (constants.gamma * match);
  if (published()) {
    rating.q += xi * outcome;
  } else {
    const double earlier = rating.rewards + rating.penalties - 1;
    const double rate = xi * std::max(1 / (1 + (xi * earlier)), tuning::kLeastQRate);
    rating.q += rate * ((outcome / (1 + constants.gamma)) - rating.q);
  }
  (rewarded ? rating.rewards : rating.penalties) += 1;
  if (!published()) rating.refresh();
  q_range_.known = false;
}

void Network::learn(int label, const Constants& constants, Search& search) {
  find_candidates(label, constants, search);
  while (!search.found.empty()) {
    const Search::Near chosen = best_of(search, constants);
    const bool right = ratings_[chosen.box].label == label;
    if (right || constants.penalises) reinforce(chosen.box, right, match(chosen.span), constants);
    if (right) return boxes_.grow(chosen.box, search.point, constants.beta);
    const double vigilance = match(chosen.span) + constants.delta;  // Match tracking, Eq. 7.
    std::erase_if(search.found, [&](const Search::Near& near) {
      return match(near.span) < vigilance || near.box == chosen.box;
    });
  }
  if (count() >= constants.room) keep(making_room(*this, label, constants));
  // No uncommitted node competes, and a new node commits at once whatever the learning rate: Eq. 8
  // from weights of 1 would give a box turned inside out. A sum starts at 0, and a record at even.
  put(count(), search.point, search.point, {.label = label, .q = published() ? 0 : 0.5});
}

Network::Winner Network::winner(const Constants& constants, std::span<const double> handicaps,
                                Search& search) const {
  assert(count() > 0);
  const auto strength = [&](size_t node, double span) {  // Eq. 14
    return (constants.lambda * choice(node, span, constants)) +
           ((1 - constants.lambda) * normalized_q(node)) -
           handicaps[static_cast<size_t>(ratings_[node].label)];
  };
  boxes_.within(greatest_span(constants), length_, search);
  Winner winner{.passed = !search.found.empty()};
  double best = -HUGE_VAL;
  const auto consider = [&](size_t node, double span) {
    const double value = strength(node, span);
    if (value > best) std::tie(best, winner.node) = std::pair(value, node);
  };
  for (const Search::Near& near : search.found) consider(near.box, near.span);
  // The paper gives no answer when no node passes: the strongest of all does.
  for (size_t node = 0; !winner.passed && node < count(); ++node) {
    if (strength(node, boxes_.least_span(node, search)) > best) {
      consider(node, boxes_.span(node, search));
    }
  }
  return winner;
}

}  // namespace granulearn::qfam
