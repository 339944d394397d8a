#include "qfam/vote/committee.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {

size_t Committee::node_count() const {
  size_t count = 0;
  for (const Network& member : members) count += member.count();
  return count;
}

void Committee::locate(Row row, size_t classes, Poll& poll, Workspace& workspace) const {
  constexpr double kUnknownClass = -30;
  poll.scores.assign(classes, kUnknownClass);
  if (stage.empty()) {
    std::ranges::copy(priors, poll.scores.begin());
  } else {
    // The one output for two classes is the score of the second, beside 0 for the first.
    const size_t first = stage.outputs() == 1 ? 1 : 0;
    poll.scores[0] = 0;
    stage.score(row, std::span(poll.scores).subspan(first, stage.outputs()), workspace.global);
  }
  std::array<float, kSketch> sketch{};
  if (space.reads_text()) draw_sketch(poll.scores, sketch);
  poll.places.resize(space.axes.size());
  space.locate(row.cells, sketch, poll.places);
  poll.ballots.clear();
  poll.passed = 0;
}

void Committee::gather(std::span<Poll> polls, std::span<const double> handicaps,
                       Search& search) const {
  size_t first = 0;
  for (const Network& member : members) {
    for (size_t i = 0; i < polls.size() && member.count() > 0; ++i) {
      Poll& poll = polls[i];
      member.scan(poll.places, search);
      if (plan.soft_vote) {
        add_ballots(member, rule.voters, unit, first, search, poll.ballots);
        continue;
      }
      const Network::Winner winner = member.winner({options, plan, 0}, handicaps, search);
      poll.passed += winner.passed ? 1 : 0;
      poll.ballots.push_back({.node = static_cast<std::uint32_t>(first + winner.node),
                              .label = member.ratings()[winner.node].label});
    }
    first += member.count();
  }
}

void Committee::count(Poll& poll, std::span<double> out) const {
  const size_t classes = out.size();
  poll.shares.assign(classes, 0);
  if (!plan.soft_vote) {
    // Counts, not shares: whoever weighs the classes divides by their sum.
    poll.votes.assign(poll.ballots.size(), 1);
    for (const Ballot& ballot : poll.ballots) poll.shares[static_cast<size_t>(ballot.label)] += 1;
    for (size_t c = 0; c < classes; ++c) out[c] = poll.ballots.empty() ? 1 : poll.shares[c];
    return;
  }
  rule.weigh(poll.ballots, poll.votes, poll.shares);
  // No held-out row has said how to blend a class that came after the fit. It takes its share of
  // the vote, or what its words give it if that is more, and the others are blended in the rest.
  const size_t known = priors.size();
  double rest = 1;
  if (classes > known) {
    std::ranges::copy(poll.scores, out.begin());
    softmax(out);
    for (size_t c = known; c < classes; ++c) {
      rest -= out[c] = std::max(poll.shares[c], stage.words.empty() ? 0 : out[c]);
    }
    rest = std::max(rest, 0.0);
  }
  rule.blend(poll.shares, poll.scores, out.first(known));
  for (size_t c = 0; c < known; ++c) {
    out[c] *= rest;
    // Nor can the few rows of a rare class set its blend, or teach the global stage much. Where its
    // own boxes carry the vote, it gets at least the square of their share.
    if (poll.shares[c] * poll.shares[c] <= out[c]) continue;
    const double share = exponential(priors[c]);
    const double plenty =
        std::max(share * report.rows / tuning::kRareRows, 10 * share * static_cast<double>(known));
    const double least = std::min(1.5 - plenty, 0.99) * poll.shares[c] * poll.shares[c];
    if (least > out[c]) out[c] = least * (1 - out[c]) / (1 - least);
  }
  const double genuine = (1.0 - rule.noise) / std::max(sum(out), 1e-9);
  for (double& chance : out)
    chance = (genuine * chance) + (rule.noise / static_cast<double>(classes));
}

void Ballot::persist(Archive& archive) {
  for (float& trait : traits) archive(trait);
  archive(node, label);
}

void VoteRule::persist(Archive& archive) {
  const auto is_sound = [](float number) { return std::abs(number) < 1e4; };
  for (float& weight : weights) archive(weight);
  archive(voters, biases, reaches, box_weight, global_weight, floor, noise, familiar);
  archive.require(voters > 0 && voters < Boxes::kBlock && biases.size() == reaches.size() &&
                  std::ranges::all_of(weights, is_sound) && std::ranges::all_of(biases, is_sound) &&
                  std::ranges::all_of(reaches, is_sound) && is_sound(box_weight) &&
                  is_sound(global_weight) && floor >= 1e-20F && floor < 1e4 && noise > 0 &&
                  noise < 1);
}

void Committee::persist(Archive& archive) {
  persist_options(archive, options.fields());
  archive.section("GLOB", stage, priors);
  archive.section("SPAC", space, metric, unit);
  archive.section("NETS", members);
  archive.section("VOTE", rule, report);
  if (!archive.reading()) return;
  plan = plan_of(options);
  archive.require(
      unit >= 1 && unit <= UINT16_MAX && members.size() <= options.members.value_or(0) &&
      space.linear != plan.fitted_axes && (stage.empty() || stage.fits(space.columns.size())));
  archive.require(report.rows >= 0 && report.rows < 1e18);
  for (const double prior : priors) archive.require(std::abs(prior) < 1e4);
  const auto require_axes = [&](const std::vector<Gain>& gains, std::int32_t longest) {
    for (const Gain& gain : gains) {
      archive.require(gain.axis < space.axes.size() && gain.length > 0 && gain.length <= longest);
    }
  };
  require_axes(metric, kLongestNetwork);
  for (const Network& member : members) {
    archive.require(member.published() != plan.soft_vote);
    require_axes(member.gains(), kWhole);
  }
}

bool Committee::fits(size_t classes) const {
  const auto has_known_labels = [&](const Network& member) {
    return std::ranges::all_of(member.ratings(), [&](const Rating& rating) {
      return static_cast<size_t>(rating.label) < classes;
    });
  };
  return priors.size() <= classes && (members.empty() || !priors.empty()) &&
         (stage.empty() || std::max<size_t>(stage.outputs(), 2) <= classes) &&
         std::ranges::all_of(members, has_known_labels);
}

}  // namespace granulearn::qfam
