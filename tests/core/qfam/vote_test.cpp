#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "problems.hpp"
#include "qfam/space/neighbourhood.hpp"
#include "qfam/space/ruler.hpp"
#include "qfam/tuning.hpp"
#include "qfam/vote/calibration.hpp"

namespace granulearn::qfam {
namespace {

/// The soft vote and its blend as docs/qfam.md states them, by sorting and in doubles.
std::vector<double> plain_probabilities(const Committee& committee, const Poll& poll) {
  const VoteRule& rule = committee.rule;
  const size_t classes = poll.scores.size();
  std::vector<double> sums(classes);
  double all = 0;
  for (const Network& member : committee.members) {
    const Boxes& boxes = member.boxes();
    std::vector<double> spans(member.count());
    for (size_t box = 0; box < member.count(); ++box) {
      for (size_t a = 0; a < boxes.axes(); ++a) {
        const Gain& gain = member.gains()[a];
        const std::int32_t at = gain.coordinate(poll.places[gain.axis]);
        spans[box] += std::max(at, boxes.high(box, a)) - std::min(at, boxes.low(box, a));
      }
    }
    std::vector<size_t> voters = indices(member.count());
    std::ranges::stable_sort(
        voters, {}, [&](size_t box) { return spans[box] - std::floor(boxes.size(box) / 2); });
    voters.resize(std::min(voters.size(), rule.voters));
    const auto distance = [&](size_t box) {
      return (spans[box] - (boxes.size(box) / 2)) / committee.unit;
    };
    const double nearest = distance(std::ranges::min(voters, {}, distance));
    double mean_excess = 0;
    for (const size_t box : voters)
      mean_excess += (distance(box) - nearest) / static_cast<double>(voters.size());
    for (const size_t box : voters) {
      const Rating& rating = member.ratings()[box];
      const double excess = distance(box) - nearest;
      const std::array traits = {std::min(distance(box), 4.0),
                                 excess,
                                 excess / (mean_excess + 0.01),
                                 boxes.size(box) / committee.unit,
                                 std::log(rating.rewards + (rating.penalties / 5)),
                                 std::log(rating.q + 0.001),
                                 std::max(excess - 2, 0.0)};
      double log_vote = rule.biases[rating.label] + (rule.reaches[rating.label] * traits[0]);
      for (size_t t = 0; t < traits.size(); ++t) log_vote += rule.weights[t] * traits[t];
      sums[rating.label] += std::exp(log_vote);
      all += std::exp(log_vote);
    }
  }
  double whole = 0;
  for (size_t c = 0; c < classes; ++c) {
    sums[c] = std::pow((sums[c] / all) + rule.floor, rule.box_weight) *
              std::exp(rule.global_weight * poll.scores[c]);
    whole += sums[c];
  }
  for (double& sum : sums)
    sum = ((1 - rule.noise) * sum / whole) + (rule.noise / static_cast<double>(classes));
  return sums;
}

/// The derivative of `loss` by `number`, by central differences.
double difference(float& number, auto&& loss, float step) {
  const float centre = number;
  number = centre + step;
  const double above = loss();
  number = centre - step;
  const double below = loss();
  number = centre;
  return (above - below) / (2 * step);
}

TEST_CASE("the fast vote gives what a plain one does, ties included") {
  for (const double steps : {3.0, 1000.0}) {
    const Maker make = [&](std::span<double> x, Random& random) {
      for (double& cell : x) cell = std::floor(cell * steps) / steps;
      return static_cast<int>(random.below(4) == 0 ? random.below(3)
                                                   : static_cast<size_t>(x[0] * 3));
    };
    const Qfam model = fit(generate(900, 5, 1, make), {.members = 3});
    const Problem test = generate(100, 5, 2, make);
    Workspace workspace;
    Poll poll;
    for (size_t i = 0; i < test.rows(); ++i) {
      model.committee().locate({test.row(i)}, 3, poll, workspace);
      const std::vector<double> expected = plain_probabilities(model.committee(), poll);
      const std::vector<double> found = chances(model, test.row(i));
      for (size_t c = 0; c < 3; ++c) CHECK(found[c] == doctest::Approx(expected[c]).epsilon(1e-4));
    }
  }
}

TEST_CASE("the gradient of calibration is that of its loss") {
  Random random(1);
  for (size_t label = 0; label < 4; ++label) {  // The last class has no ballot.
    Trial trial{.label = label, .scores = {0.3, -1, 0.5, 0}};
    for (int k = 0; k < 9; ++k) {
      Ballot& ballot = trial.ballots.emplace_back(Ballot{.label = k % 3});
      for (size_t t = 0; t < Ballot::kRemoteness; ++t)
        ballot.traits[t] = static_cast<float>(random.uniform());
    }
    Calibrator calibrator({.weights = tuning::kTraitWeights,
                           .box_weight = 0.8F,
                           .global_weight = 0.6F,
                           .floor = 0.05F,
                           .noise = 0.1F},
                          4);
    for (Parameter& parameter : calibrator.parameters)
      parameter.value = static_cast<float>(random.uniform() / 4);
    const auto loss = [&] {
      calibrator.apply();
      return calibrator.add_gradient(trial);
    };
    loss();
    const std::vector<Parameter> analytic = calibrator.parameters;
    for (size_t k = 0; k < analytic.size(); ++k) {
      CAPTURE(k);
      CHECK(std::abs(analytic[k].gradient -
                     difference(calibrator.parameters[k].value, loss, 0.02F)) < 1e-3);
    }
  }
}

TEST_CASE("the gradient of relevance is that of its loss") {
  constexpr size_t kRows = 21;
  std::array<Axis, 2> axes = {Axis{.knots = {0, 1, 2, 3}, .places = {0, 0.2, 0.7, 1}},
                              Axis{.kind = Axis::Kind::kLevels}};
  std::array<Ruler, 2> rulers = {Ruler(axes[0], 3), Ruler(axes[1], 2)};
  Random random(1);
  Grid<Ruler::Spot> spots(kRows, 2);
  for (size_t i = 0; i < kRows; ++i) {
    spots(i, 0) = rulers[0].spot((1.4 * random.uniform()) - 0.2);
    spots(i, 1) = rulers[1].spot(static_cast<double>(random.below(3)) / 2);
  }
  const auto loss = [&](bool with_gradient = false) {
    Neighbourhood batch(kRows, 2);
    for (size_t a = 0; a < 2; ++a) {
      rulers[a].lay(0);
      for (size_t i = 0; i < kRows; ++i) batch.set_point(i, a, rulers[a].position(spots(i, a)));
    }
    for (size_t i = 0; i < kRows; ++i) batch.set_label(i, static_cast<int>(i % 2));
    double sum = 0;
    constexpr float kShift = 0.1F;
    for (size_t anchor = 0; anchor < 6; ++anchor) {
      sum -= std::log(batch.ask(anchor, std::array{0.0F, kShift * rulers[1].length()}) +
                      tuning::kChanceFloor);
      if (with_gradient) rulers[1].add_gradient({.beyond = kShift}, batch.anchor_gradients[1]);
    }
    for (size_t a = 0; with_gradient && a < 2; ++a) {
      for (size_t i = 0; i < kRows; ++i) rulers[a].add_gradient(spots(i, a), batch.gradients(i, a));
      rulers[a].backpropagate();
    }
    return sum;
  };
  loss(true);
  for (Ruler& ruler : rulers) {
    CHECK(std::abs(ruler.weight.gradient) > 0.02);
    CHECK(std::abs(ruler.weight.gradient - difference(ruler.weight.value, loss, 0.02F)) < 3e-3);
    for (Parameter& stretch : ruler.stretches) {
      CHECK(std::abs(stretch.gradient - difference(stretch.value, loss, 0.02F)) < 3e-3);
    }
  }
}

TEST_CASE("a box's Q-value falls when it goes wrong, unless the network is the published one") {
  for (const Options& options : kBothPresets) {
    const Plan plan = plan_of(options);
    Network network({{0, plan.soft_vote ? 1000 : kWhole}}, !plan.soft_vote);
    Search search;
    const auto teach = [&](double place, int label) {
      network.scan(std::array{fixed(place)}, search);
      network.learn(label, {options, plan, 0}, search);
    };
    for (int k = 0; k < 200; ++k) teach(0.5 + (0.05 * (k % 2)), 0);
    const double trusted = network.ratings()[0].q;
    for (int k = 0; k < 20; ++k) teach(0.501 + (0.002 * k), 1 + k);
    CHECK((network.ratings()[0].q < 0.8 * trusted) == plan.soft_vote);
  }
}

}  // namespace
}  // namespace granulearn::qfam
