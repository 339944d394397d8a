// From labelled rows to a committee.
#pragma once

#include "qfam/committee.hpp"
#include "qfam/survey.hpp"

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

/// `asked`, with all that does not need rows filled in for a table of this size.
[[nodiscard]] Options resolved(Options asked, size_t rows, size_t axes, size_t classes);

Task<Trained> train(Lesson lesson, Options asked);

}  // namespace granulearn::qfam
