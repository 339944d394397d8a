// From labelled rows to a committee:
//
// 1. The global stage is fitted, and scores the held-out rows.
// 2. The axes are laid out.
// 3. A small pilot committee shows how much boxes add to the stage.
// 4. If that is enough, a larger one takes its place.
#pragma once

#include "qfam/space/layout.hpp"
#include "qfam/vote/committee.hpp"

namespace granulearn::qfam {

struct GrowthPoint {
  double rows = 0;
  double nodes = 0;

  void persist(Archive& archive) { archive(rows, nodes); }
};

struct Trained {
  Committee committee;
  std::vector<GrowthPoint> growth;
};

/// A committee without members, with all the options resolved that need no rows.
[[nodiscard]] Committee empty_committee(const Options& asked);

/// There must be a row. `columns` are empty, unless the rows are a sample of a stream.
Task<Trained> train(const Inputs& inputs, std::span<const int> labels,
                    std::span<const Column> columns, Options asked);

}  // namespace granulearn::qfam
