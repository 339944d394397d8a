#include "qfam/vote.hpp"

#include <algorithm>
#include <cmath>

#include "qfam/lanes.hpp"

namespace granulearn::qfam {
namespace {

/// From each network.
constexpr size_t kBallots = 12;
/// Beyond this distance all boxes are simply far.
constexpr float kFarthest = 4;
constexpr float kUsualExcess = 2;

thread_local std::vector<Boxes::Near> nearby;

}  // namespace

void Ballot::persist(Archive& archive) {
  for (float& trait : traits) archive(trait);
  archive(node, label);
}

void add_ballots(const Network& network, Point point, double unit, size_t first,
                 std::vector<Ballot>& ballots) {
  const Boxes& boxes = network.boxes();
  if (boxes.count() == 0) return;
  boxes.scan(point);
  boxes.nearest(kBallots, nearby);
  double best = HUGE_VAL;
  double sum = 0;
  for (Boxes::Near& near : nearby) {
    near.span -= boxes.size(near.box) / 2;
    best = least(best, near.span);
    sum += near.span;
  }
  const double per_unit = 1 / unit;
  const double per_mean = 1 / ((sum / static_cast<double>(nearby.size())) - best + (unit / 100));
  for (const Boxes::Near& near : nearby) {
    const Rating& rating = network.ratings()[near.box];
    const double excess = near.span - best;
    ballots.push_back(
        {{least(static_cast<float>(near.span * per_unit), kFarthest),
          static_cast<float>(excess * per_unit), static_cast<float>(excess * per_mean),
          static_cast<float>(boxes.size(near.box) * per_unit), rating.support, rating.trust,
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
                     std::span<double> sums) const {
  votes.assign((ballots.size() + 3) / 4 * 4, 0);
  const auto front = load<Floats>(weights.data());
  const auto back = load<Floats>(weights.data() + 4);
  float top = -HUGE_VALF;
  for (size_t i = 0; i < ballots.size(); ++i) {
    const float* traits = ballots[i].traits.data();
    const auto label = static_cast<size_t>(ballots[i].label);
    float vote = total((load<Floats>(traits) * front) + (load<Floats>(traits + 4) * back));
    if (label < biases.size()) vote += biases[label] + (reaches[label] * traits[Ballot::kDistance]);
    top = greatest(top, vote);
    votes[i] = vote;
  }
  for (size_t i = 0; i < votes.size(); i += 4) {
    store(&votes[i], exponential(greatest(load<Floats>(&votes[i]) - top, Floats{} - 40)));
  }
  std::ranges::fill(sums, 0);
  for (size_t i = 0; i < ballots.size(); ++i)
    sums[static_cast<size_t>(ballots[i].label)] += votes[i];
}

double VoteRule::sharpened(double sum) const {
  if (sum == 0 || sharpness == 1) return sum;
  return exponential(sharpness * static_cast<float>(logarithm(sum)));
}

void VoteRule::calibrate(std::span<const double> sums, std::span<double> out) const {
  double all = 0;
  double voted = 0;
  for (size_t label = 0; label < sums.size(); ++label) {
    out[label] = sharpened(sums[label]);
    all += out[label];
    voted += sums[label] > 0 ? 1 : 0;
  }
  for (double& chance : out) {
    if (chance > 0) chance = ((1 - noise) * chance / all) + (noise / voted);
  }
}

void VoteRule::persist(Archive& archive) {
  const auto is_sound = [](float number) { return std::abs(number) < 1e4; };
  for (float& weight : weights) archive(weight);
  archive(biases, reaches, sharpness, noise, familiar);
  archive.require(biases.size() == reaches.size() && std::ranges::all_of(weights, is_sound) &&
                  std::ranges::all_of(biases, is_sound) && std::ranges::all_of(reaches, is_sound) &&
                  is_sound(sharpness) && sharpness > 0 && noise >= 0 && noise < 1);
}

}  // namespace granulearn::qfam
