// Format 1 held a committee without a global stage, whose Q-values were always the sums of Eq. 12,
// and a stream's sample in the open.
#include "qfam/qfam.hpp"

#include <algorithm>
#include <cmath>

#include "model/format1/upgrade.hpp"

namespace granulearn::format1 {
namespace {

using namespace qfam;

/// Reads a list, by calling `read` for each item.
void each(Archive& old, auto&& read) {
  size_t count = 0;
  for (old(count); count > 0; --count) read();
}

bool is_count(double number) {
  return number >= 0 && number < 1e12 && number == std::floor(number);
}

Network read_network(Archive& old) {
  std::vector<Gain> gains;
  size_t axes = 0;
  bool fine = false;
  size_t boxes = 0;
  std::vector<std::int32_t> corners;
  std::vector<std::int16_t> narrow;
  old(gains, axes, fine, boxes, corners, narrow);
  if (!fine) corners.assign(narrow.begin(), narrow.end());
  double length = 0;
  for (const Gain& gain : gains) {
    old.require(gain.length > 0);
    length += gain.length;
  }
  old.require(axes > 0 && axes == gains.size() && corners.size() == 2ULL * axes * boxes &&
              (fine || length <= kLongestNetwork));
  Network network(std::move(gains), fine);
  each(old, [&] {
    Rating rating;
    old(rating.label, rating.q, rating.rewards, rating.penalties);
    old.require(network.count() < boxes && is_count(rating.rewards - 1) &&
                is_count(rating.penalties) && rating.q >= 0 && rating.q <= 1e18);
    // This share was the vote's measure of trust, as a fading Q now is.
    if (!fine) rating.q = rating.rewards / (rating.rewards + rating.penalties + 1);
    const Point ends = Point(corners).subspan(network.count() * 2 * axes, 2 * axes);
    for (size_t a = 0; a < axes; ++a) {
      old.require(-(1 << 30) < ends[a] && ends[a] <= ends[axes + a] && ends[axes + a] < (1 << 30));
    }
    network.put(network.count(), ends.first(axes), ends.last(axes), rating);
  });
  old.require(network.count() == boxes);
  return network;
}

void read_committee(Archive& old, Committee& committee) {
  persist_options(old, committee.options.fields());
  committee.options.global = Global::kNone;
  committee.plan = plan_of(committee.options);
  old(committee.space.columns);
  each(old, [&] {
    Axis& axis = committee.space.axes.emplace_back();
    old(axis.input, axis.kind, axis.knots, axis.places, axis.other);
  });
  old(committee.space.linear);
  each(old, [&] { committee.members.push_back(read_network(old)); });
  if (committee.plan.soft_vote && !committee.members.empty()) {
    committee.metric = committee.members.front().gains();
  }
  VoteRule& rule = committee.rule;
  old(committee.unit);
  for (float& weight : rule.weights) old(weight);
  old(rule.biases, rule.reaches, rule.box_weight, rule.noise, rule.familiar);
  // Its inexact search found 12 boxes or more, and 15 on average.
  rule.voters = 15;
  rule.floor = 1e-6F;
  rule.noise = std::max(rule.noise, 1e-6F);
}

void read_stream(Archive& old, State& state) {
  Random random;
  Sample sample;
  std::vector<double> cells;
  std::vector<int> labels;
  double rows = 0;
  std::vector<double> basis;
  bool unkept = false;
  bool flag = false;  // These were for the timing of renewals, which starts anew.
  double number = 0;
  size_t count = 0;
  old(random, cells, labels, sample.class_rows, sample.offered, rows, basis, unkept, flag, flag,
      number, number, count);
  const size_t inputs = state.committee.space.columns.size();
  old.require(cells.size() == std::uint64_t{inputs} * labels.size() && is_count(rows));
  for (size_t i = 0; i < labels.size(); ++i) {
    Example& example = sample.examples.emplace_back();
    example.cells.assign(cells.data() + (i * inputs), cells.data() + ((i + 1) * inputs));
    example.label = labels[i];
  }
  state.stream = Stream(state.committee, rows, std::move(basis), std::move(sample), unkept);
}

}  // namespace

void upgrade_qfam(Archive& old, Archive& out) {
  State state;
  persist_options(old, state.asked.fields());
  read_committee(old, state.committee);
  old(state.class_rows, state.class_weights.balanced, state.class_weights.weights, state.growth);
  read_stream(old, state);
  // Its vote made no use of priors, and treated late classes like any other.
  if (!state.committee.members.empty()) state.committee.priors.resize(state.class_rows.size());
  state.is_publishable = !state.committee.plan.fitted_axes;
  Value class_weight;
  old(class_weight);
  out.section("QFAM", state, class_weight);
}

}  // namespace granulearn::format1
