// The training of a committee's members, which is work for `spread`.
#pragma once

#include <string_view>
#include <vector>

#include "base/grid.hpp"
#include "base/task.hpp"
#include "qfam/vote/vote.hpp"

namespace granulearn::qfam {

struct MemberTraining {
  static constexpr std::string_view kName = "qfam members";
  /// How many times a member notes its node count.
  static constexpr size_t kGrowthPoints = 64;

  struct Result {
    Network network;
    std::vector<std::vector<Ballot>> ballots;  ///< For each trial of its fold.
    std::vector<double> growth;                ///< Its node count, at even steps through its rows.

    void persist(Archive& archive) { archive(network, ballots, growth); }
  };

  Options options;                ///< Resolved.
  std::vector<Network> networks;  ///< Empty ones, by member.
  double unit = 1;

  // By row.
  Grid<Place> places;
  std::vector<int> labels;
  std::vector<std::uint8_t> folds;
  std::vector<double> turns;  ///< From 0 to 1: see `learns`.

  /// By label: the share of its rows that a member learns.
  std::vector<double> shares;
  /// A member learns the rows of its fold last, having first voted on that fold's trials.
  size_t fold_count = 0;
  Grid<Place> trial_places;
  std::vector<std::uint8_t> trial_folds;

  /// Deals rows so that each goes to its share of the members, to within one.
  [[nodiscard]] bool learns(size_t member, double turn, int label) const {
    const double own = turn + share_of(member, networks.size());
    return (own >= 1 ? own - 1 : own) < shares[static_cast<size_t>(label)];
  }
  /// Without folds, one that no row is in.
  [[nodiscard]] size_t fold_of(size_t member) const {
    return fold_count == 0 ? SIZE_MAX : member % fold_count;
  }

  [[nodiscard]] Task<Result> run(size_t member) const;
  void persist(Archive& archive);
};

}  // namespace granulearn::qfam
