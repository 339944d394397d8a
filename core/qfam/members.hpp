// The training of a committee's members, which is work for `spread`.
#pragma once

#include <string_view>
#include <vector>

#include "qfam/vote.hpp"

namespace granulearn::qfam {

struct MemberTraining {
  static constexpr std::string_view kName = "qfam members";
  /// How many times a member notes its node count.
  static constexpr size_t kGrowthPoints = 64;

  struct Result {
    Network network;
    std::vector<Trial> trials;   ///< Of the rows of its fold.
    std::vector<double> growth;  ///< Its node count, at even steps through its rows.

    void persist(Archive& archive) { archive(network, trials, growth); }
  };

  Options options;  ///< Resolved.
  Grid<Place> places;
  std::vector<int> labels;
  std::vector<Network> networks;  ///< Empty ones, by member.
  double unit = 1;
  /// By label: how many of the members learn each row.
  std::vector<size_t> learners;
  /// A member learns the rows of its fold last, having first voted on them as on new rows.
  std::vector<std::vector<size_t>> folds;
  Grid<Place> trial_places;  ///< Of the folds' rows, in turn.

  [[nodiscard]] Task<Result> run(size_t member) const;
  void persist(Archive& archive);
};

}  // namespace granulearn::qfam
