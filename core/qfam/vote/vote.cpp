#include "qfam/vote/vote.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/exp_log.hpp"

namespace granulearn::qfam {
namespace {

using namespace lanes;

/// Beyond this distance all boxes are simply far.
constexpr float kFarthest = 4;
constexpr float kUsualExcess = 2;

}  // namespace

void add_ballots(const Network& network, size_t voters, double unit, size_t first, Search& search,
                 std::vector<Ballot>& ballots) {
  const Boxes& boxes = network.boxes();
  if (boxes.count() == 0) return;
  boxes.nearest(voters, search);
  double best = HUGE_VAL;
  double sum = 0;
  for (Search::Near& near : search.found) {
    near.span -= boxes.size(near.box) / 2;
    best = least(best, near.span);
    sum += near.span;
  }
  const double per_unit = 1 / unit;
  const double per_mean =
      1 / ((sum / static_cast<double>(search.found.size())) - best + (unit / 100));
  for (const Search::Near& near : search.found) {
    const Rating& rating = network.ratings()[near.box];
    const double excess = near.span - best;
    ballots.push_back(
        {{least(static_cast<float>(near.span * per_unit), kFarthest),
          static_cast<float>(excess * per_unit), static_cast<float>(excess * per_mean),
          static_cast<float>(boxes.size(near.box) * per_unit), rating.log_rows, rating.log_q,
          greatest(static_cast<float>(excess * per_unit) - kUsualExcess, 0.0F)},
         static_cast<std::uint32_t>(first + near.box),
         rating.label});
  }
}

float least_distance(std::span<const Ballot> ballots) {
  float distance = kFarthest;
  for (const Ballot& ballot : ballots) distance = least(distance, ballot.traits[Ballot::kDistance]);
  return distance;
}

void VoteRule::weigh(std::span<const Ballot> ballots, std::vector<float>& votes,
                     std::span<double> shares) const {
  votes.resize(padded(ballots.size()));
  const Floats front = load(weights.data());
  const Floats back = load(weights.data() + 4);
  float top = -HUGE_VALF;
  for (size_t i = 0; i < ballots.size(); ++i) {
    const float* traits = ballots[i].traits.data();
    const auto label = static_cast<size_t>(ballots[i].label);
    float vote = lane_sum((load(traits) * front) + (load(traits + 4) * back))[0];
    if (label < biases.size()) vote += biases[label] + (reaches[label] * traits[Ballot::kDistance]);
    top = greatest(top, vote);
    votes[i] = vote;
  }
  std::fill(votes.data() + ballots.size(), votes.data() + votes.size(), top - 100);
  const Exponential exp(-40);
  Floats all{};
  for (size_t i = 0; i < votes.size(); i += kFloats) {
    const Floats some = exp(load(&votes[i]) - top);
    store(&votes[i], some);
    all += some;
  }
  const float per_all = 1 / lane_sum(all)[0];
  std::ranges::fill(shares, 0);
  for (size_t i = 0; i < ballots.size(); ++i) {
    shares[static_cast<size_t>(ballots[i].label)] += votes[i] *= per_all;
  }
}

void VoteRule::blend(std::span<const double> shares, std::span<const double> scores,
                     std::span<double> out) const {
  for (size_t label = 0; label < out.size(); ++label) {
    // Less ln(floor), which is the same for all classes, most of them need no logarithm.
    const double vote = shares[label] > 0 ? logarithm(1 + (shares[label] / floor)) : 0;
    out[label] = (box_weight * vote) + (global_weight * scores[label]);
  }
  softmax(out);
}

}  // namespace granulearn::qfam
