// The soft vote of the auto preset: the boxes nearest to a row vote for their labels.
#pragma once

#include <array>
#include <vector>

#include "base/task.hpp"
#include "qfam/network.hpp"

namespace granulearn::qfam {

/// A box near a row, with the traits that decide how much it counts. Lengths are in units of the
/// usual distance between neighbouring rows.
struct Ballot {
  enum Trait : std::uint8_t {
    kDistance,  ///< From the row, by way of half the box's size. Capped.
    kExcess,    ///< How much farther it is than its network's nearest box.
    kRelative,  ///< That excess, over the mean excess of its network's ballots.
    kSize,
    kSupport,
    kTrust,
    /// The part of the excess that is beyond any usual one. Its weight is fixed: trials come from
    /// crowded regions, and cannot show that far boxes must not outvote a lone near one.
    kRemoteness,
  };

  std::array<float, 8> traits{};
  std::uint32_t node = 0;
  int label = 0;

  void persist(Archive& archive);
};

/// Appends the ballots of one network. `first` is the number of its first node.
void add_ballots(const Network& network, Point point, double unit, size_t first,
                 std::vector<Ballot>& ballots);

/// The ballots for a row, from networks that had not learned it.
struct Trial {
  int label = 0;
  std::vector<Ballot> ballots;

  void persist(Archive& archive) { archive(label, ballots); }
};

/// The logarithm of a vote is linear in its ballot's traits.
struct VoteRule {
  std::array<float, 8> weights = {0, -2, -1.5F, 0, 0.5F, 1, -4};
  std::vector<float> biases;   ///< By label; 0 past the end.
  std::vector<float> reaches;  ///< By label: added to the weight of distance, for sparse classes.
  float sharpness = 1;         ///< The power that turns a class's votes into its probability.
  float noise = 0;             ///< The share of labels that are as good as random.
  float familiar = 3;          ///< Few left-out rows had no box within this distance.

  /// Gives each ballot's vote, and each class's sum of them.
  void weigh(std::span<const Ballot> ballots, std::vector<float>& votes,
             std::span<double> sums) const;
  [[nodiscard]] double sharpened(double sum) const;
  /// Turns the sums into probabilities. A class that has no vote gets none.
  void calibrate(std::span<const double> sums, std::span<double> out) const;

  void persist(Archive& archive);
};

/// The least distance among the ballots.
[[nodiscard]] float least_distance(std::span<const Ballot> ballots);

/// The rule under which the trials' labels are likeliest. `choice_weight` is lambda of Eq. 14,
/// which scales the weights of support and trust.
Task<VoteRule> tune_vote(const std::vector<Trial>& trials, size_t classes, double choice_weight);

}  // namespace granulearn::qfam
