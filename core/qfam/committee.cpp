#include "qfam/committee.hpp"

#include <algorithm>

namespace granulearn::qfam {
namespace {

/// So many rows go through one network before the next, while its boxes are in the cache.
constexpr size_t kRowsAtOnce = 32;

/// Kept from call to call, so that a single row costs no allocation.
struct Desk {
  std::vector<Place> places;
  std::array<std::vector<Ballot>, kRowsAtOnce> ballots;
  std::vector<float> votes;
  std::vector<double> sums;
  size_t passed = 0;  ///< The winners that passed the vigilance test.
};

thread_local Desk desk;

void gather(const Committee& committee, const double* cells, size_t rows,
            const Leanings& leanings) {
  const size_t inputs = committee.space.columns.size();
  const size_t axes = committee.space.axes.size();
  desk.places.resize(rows * axes);
  desk.passed = 0;
  const auto places = [&](size_t i) { return std::span(desk.places).subspan(i * axes, axes); };
  for (size_t i = 0; i < rows; ++i) {
    committee.space.locate({cells + (i * inputs), inputs}, places(i));
    desk.ballots[i].clear();
  }
  size_t first = 0;
  for (const Network& member : committee.members) {
    for (size_t i = 0; i < rows && member.count() > 0; ++i) {
      const Point point = member.point(places(i));
      if (committee.options.preset == Preset::kAuto) {
        add_ballots(member, point, committee.unit, first, desk.ballots[i]);
        continue;
      }
      // With no traits, every winner's vote is the same.
      const Network::Winner winner = member.winner(point, committee.options, leanings.handicaps);
      desk.passed += winner.passed ? 1 : 0;
      desk.ballots[i].push_back({.node = static_cast<std::uint32_t>(first + winner.node),
                                 .label = member.ratings()[winner.node].label});
    }
    first += member.count();
  }
}

void count(const VoteRule& rule, std::span<const Ballot> ballots, const Leanings& leanings,
           std::span<double> out) {
  desk.sums.resize(out.size());
  rule.weigh(ballots, desk.votes, desk.sums);
  rule.calibrate(desk.sums, out);
  double all = 0;
  for (size_t label = 0; label < out.size(); ++label) {
    out[label] = ballots.empty() ? 1 : out[label] * leanings.weights[label];
    all += out[label];
  }
  for (double& probability : out) probability /= all;
}

void fill_in(Verdict& verdict, const Committee& committee, const double* probabilities) {
  const std::vector<Ballot>& ballots = desk.ballots.front();
  for (size_t i = 0; i < ballots.size(); ++i) {
    const auto label = static_cast<size_t>(ballots[i].label);
    verdict.nodes.push_back(ballots[i].node);
    verdict.shares.push_back(probabilities[label] * desk.votes[i] / desk.sums[label]);
  }
  if (committee.options.preset == Preset::kPaper) {
    verdict.unfamiliar = 2 * desk.passed <= ballots.size();
  } else {
    verdict.unfamiliar = least_distance(ballots) > committee.rule.familiar;
  }
}

}  // namespace

size_t Committee::node_count() const {
  size_t count = 0;
  for (const Network& member : members) count += member.count();
  return count;
}

std::span<const Place> Committee::locate(std::span<const double> row) const {
  desk.places.resize(space.axes.size());
  space.locate(row, desk.places);
  return desk.places;
}

void Committee::vote(const double* cells, size_t rows, const Leanings& leanings, double* out,
                     Verdict* verdict) const {
  const size_t classes = leanings.weights.size();
  for (size_t first = 0; first < rows; first += kRowsAtOnce) {
    const size_t some = std::min(rows - first, kRowsAtOnce);
    gather(*this, cells + (first * space.columns.size()), some, leanings);
    for (size_t i = 0; i < some; ++i) {
      count(rule, desk.ballots[i], leanings, {out + ((first + i) * classes), classes});
    }
  }
  if (verdict != nullptr) fill_in(*verdict, *this, out);
}

void Committee::persist(Archive& archive) {
  persist_options(archive, options.fields());
  archive(space, members, unit, rule);
  archive.require(unit >= 1 && unit <= UINT16_MAX && members.size() <= options.members.value_or(0));
  const bool paper = options.preset == Preset::kPaper;
  archive.require(space.linear == paper);
  for (const Network& member : members) {
    archive.require(member.boxes().fine() == paper && (paper || member.length() <= kAutoLength));
    for (const Gain& gain : member.gains()) archive.require(gain.axis < space.axes.size());
  }
}

}  // namespace granulearn::qfam
