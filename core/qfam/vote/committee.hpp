// All that a fit learns: the global stage, the networks, the space that they share and their vote.
#pragma once

#include <vector>

#include "global/additive.hpp"
#include "qfam/space/space.hpp"
#include "qfam/vote/vote.hpp"

namespace granulearn::qfam {

/// One row on its way through a committee.
struct Poll {
  std::vector<double> scores;  ///< By class, from the global stage or else the priors.
  std::vector<Place> places;
  std::vector<Ballot> ballots;
  size_t passed = 0;           ///< The winners that passed the vigilance test.
  std::vector<float> votes;    ///< By ballot: its share of the vote.
  std::vector<double> shares;  ///< The same, by class.
};

/// What predicting and learning need to write on. Reuse one, and they stop allocating.
struct Workspace {
  std::vector<Poll> polls = std::vector<Poll>(1);
  Search search;
  global::Workspace global;
  std::vector<double> chances;
  std::vector<double> gradient;
  std::vector<double> opinions;      ///< Of the short memories.
  std::vector<std::uint32_t> words;  ///< Of a row, for the corrections.
};

/// What held-out rows said of a fit.
struct Report {
  double rows = 0;
  double held_out = 0;
  double accuracy = kMissing;
  double loss = kMissing;
  double global_loss = kMissing;  ///< Without the boxes.
  double size = 1;                ///< From 0 for the pilot's to 1 for a full committee.

  void persist(Archive& archive) { archive(rows, held_out, accuracy, loss, global_loss, size); }
};

struct Committee {
  Options options;  ///< Resolved.
  Plan plan;        ///< Of those.
  global::Additive stage;
  /// The logarithm of each class's share of the fitted rows. Later classes have none.
  std::vector<double> priors;
  Space space;
  std::vector<Gain> metric;  ///< The axes as relevance weighed them, which each member varies.
  double unit = 1;           ///< The usual distance between neighbouring rows, by that.
  std::vector<Network> members;
  VoteRule rule;
  Report report;

  [[nodiscard]] size_t node_count() const;

  // A prediction takes these three steps.

  /// Starts a poll, with the row's scores and places.
  void locate(Row row, size_t classes, Poll& poll, Workspace& workspace) const;
  /// Adds the ballots of all members to each poll. One member serves all polls before the next,
  /// while its boxes are in the cache. `handicaps`, by label, come off the strengths of Eq. 14.
  void gather(std::span<Poll> polls, std::span<const double> handicaps, Search& search) const;
  /// Gives the probability of each class.
  void count(Poll& poll, std::span<double> out) const;

  void persist(Archive& archive);
  /// Whether one that was read can serve a model with so many classes.
  [[nodiscard]] bool fits(size_t classes) const;
};

}  // namespace granulearn::qfam
