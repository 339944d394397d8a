// What a model needs to predict, explain and be stored. What changes it is in learning.cpp.
#include "qfam/qfam.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::qfam {
namespace {

/// Stands in for a class weight of 0, so that a row near no other class still has an answer.
constexpr double kLeastWeight = 1e-200;
/// What a published node's strength loses when its class weighs e times less.
constexpr double kHandicap = 0.01;
/// So many rows go through one network before the next.
constexpr size_t kRowsAtOnce = 32;

}  // namespace

void Qfam::set_class_weights(ClassWeights weights) {
  state_.class_weights = std::move(weights);
  weigh_classes();
}

void Qfam::weigh_classes() {
  const ClassWeights& asked = state_.class_weights;
  weights_.resize(class_count());
  handicaps_.resize(class_count());
  double greatest = kLeastWeight;
  for (size_t label = 0; label < class_count(); ++label) {
    weights_[label] = label < asked.weights.size() ? asked.weights[label] : 1;
    if (asked.balanced) weights_[label] /= std::max(state_.class_rows[label], 1.0);
    greatest = std::max(greatest, weights_[label]);
  }
  for (size_t label = 0; label < class_count(); ++label) {
    weights_[label] = std::max(weights_[label] / greatest, kLeastWeight);
    handicaps_[label] = -kHandicap * logarithm(weights_[label]);
  }
}

bool Qfam::conclude(Row row, Poll& poll, std::span<double> out) const {
  assert(out.size() == class_count() && row.size() >= input_count());
  state_.committee.count(poll, out);
  state_.stream.mix(state_.committee, poll, out, workspace_);
  double all = 0;
  for (size_t label = 0; label < out.size(); ++label) all += out[label] *= weights_[label];
  for (double& chance : out) chance /= all;
  return state_.corrections.apply(row, out, workspace_);
}

void Qfam::probabilities(Row row, std::span<double> out) const {
  Poll& poll = workspace_.polls.front();
  state_.committee.locate(row, class_count(), poll, workspace_);
  state_.committee.gather({&poll, 1}, handicaps_, workspace_.search);
  conclude(row, poll, out);
}

Grid<double> Qfam::probabilities(const Grid<double>& cells, const Strings* texts) const {
  Grid<double> out(cells.rows(), class_count());
  workspace_.polls.resize(kRowsAtOnce);
  for (size_t first = 0; first < cells.rows(); first += kRowsAtOnce) {
    const auto polls =
        std::span(workspace_.polls).first(std::min(cells.rows() - first, kRowsAtOnce));
    const auto row = [&](size_t i) { return Row{cells.row(first + i), texts}; };
    for (size_t i = 0; i < polls.size(); ++i) {
      state_.committee.locate(row(i), class_count(), polls[i], workspace_);
    }
    state_.committee.gather(polls, handicaps_, workspace_.search);
    for (size_t i = 0; i < polls.size(); ++i) conclude(row(i), polls[i], out.row(first + i));
  }
  return out;
}

Explanation Qfam::explain(Row row) const {
  const Committee& committee = state_.committee;
  std::vector<double> chances(class_count());
  probabilities(row, chances);
  Poll& poll = workspace_.polls.front();
  Explanation why{.unfamiliar = committee.plan.soft_vote
                                    ? least_distance(poll.ballots) > committee.rule.familiar
                                    : 2 * poll.passed <= poll.ballots.size(),
                  .corrected = conclude(row, poll, chances),
                  .boxes = poll.shares,
                  .filled = {row.cells.begin(), row.cells.end()}};
  for (double& share : why.boxes) share /= std::max(sum(poll.shares), 1e-9);

  for (size_t input = 0; input < input_count(); ++input) {
    const Column& column = committee.space.columns[input];
    const double value = row[input];
    if (column.kind == InputKind::kText) continue;
    if (std::isnan(value)) why.filled[input] = column.fill;
    if (column.is_category() || !(value < column.low || value > column.high)) continue;
    why.out_of_range.push_back(input);
    // Off by more than the whole range, even if in an input that counts for little.
    const double beyond = std::max(half_gap(value, column.low), half_gap(column.high, value));
    why.unfamiliar |= beyond > half_gap(column.low, column.high);
  }

  std::vector<double> shares;
  for (size_t i = 0; i < poll.ballots.size(); ++i) {
    const auto label = static_cast<size_t>(poll.ballots[i].label);
    shares.push_back(poll.votes[i] > 0 ? chances[label] * poll.votes[i] / poll.shares[label] : 0);
  }
  const double all = sum(shares);
  for (const size_t k : descending_order_of(shares)) {
    Vote& vote =
        why.votes.emplace_back(Vote{.node = poll.ballots[k].node, .share = shares[k] / all});
    const std::vector<Side> sides = node(vote.node).sides;
    for (size_t input = 0; input < sides.size(); ++input) {
      if (sides[input].holds(committee.space.columns[input], why.filled[input])) continue;
      vote.outside.push_back(input);
    }
  }
  return why;
}

Node Qfam::node(size_t index) const {
  const std::vector<Network>& members = state_.committee.members;
  size_t member = 0;
  while (index >= members[member].count()) index -= members[member++].count();
  const Network& network = members[member];
  const Rating& rating = network.ratings()[index];
  return {.member = member,
          .label = rating.label,
          .q = network.normalized_q(index),
          .value = network.value(index),
          .rewards = rating.rewards,
          .penalties = rating.penalties,
          .sides = sides_of(state_.committee.space, network, index)};
}

std::vector<GrowthPoint> Qfam::growth() const {
  std::vector<GrowthPoint> points = state_.growth;
  if (!points.empty() && points.back().rows < state_.stream.rows()) {
    points.push_back({state_.stream.rows(), static_cast<double>(node_count())});
  }
  return points;
}

void State::persist(Archive& archive) {
  persist_options(archive, asked.fields());
  archive.section("CLAS", class_rows, class_weights.balanced, class_weights.weights);
  archive(committee);
  archive.section("CORR", corrections);
  archive.section("HIST", growth, record, is_publishable);
  const bool resumes = archive.private_section("STRM", stream);
  if (!archive.reading()) return;
  const auto is_count = [](double number) {
    return number >= 0 && number < 1e12 && number == std::floor(number);
  };
  const auto is_weight = [](double number) { return number >= 0 && std::isfinite(number); };
  archive.require(std::ranges::all_of(class_rows, is_count) &&
                  std::ranges::all_of(class_weights.weights, is_weight) &&
                  plan_of(asked).soft_vote == committee.plan.soft_vote);
  if (!resumes) stream = Stream(committee, class_rows);
  archive.require(stream.fits(committee, class_rows.size()) &&
                  corrections.fits(committee.space.columns.size(), class_rows.size()));
}

void Qfam::persist(Archive& archive) {
  archive(state_);
  if (archive.reading()) weigh_classes();
}

}  // namespace granulearn::qfam
