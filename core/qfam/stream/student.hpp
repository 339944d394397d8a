// A committee while it learns row by row.
#pragma once

#include "qfam/stream/sample.hpp"
#include "qfam/stream/short_memory.hpp"

namespace granulearn::qfam {

/// What a stream knows of one committee, beside the committee itself.
struct Student {
  ShortMemory memory;
  std::vector<double> basis;  ///< By label: the rows that the committee was fitted to.
  bool new_column = false;    ///< An input has had its first value since.
  double far_rows = 0;        ///< Rows since then that lay far outside its space.
  /// Rises when a row of a class that it was not fitted to is missed, and falls when one is not.
  double confusion = 0;

  [[nodiscard]] double basis_of(size_t label) const {
    return label < basis.size() ? basis[label] : 0;
  }

  /// Predicts the example, into `workspace.chances` and the first poll, and has the networks and
  /// the global stage learn it. Says whether it was missed. It is not yet in the short memory.
  bool study(Committee& committee, std::span<const InputKind> kinds, const Example& example,
             std::span<const double> class_rows, Workspace& workspace);

  void persist(Archive& archive);
};

/// Whether a number of the row lies more than a whole range beyond its scale.
[[nodiscard]] bool is_far_out(const Space& space, const Poll& poll, bool numbers_only);

}  // namespace granulearn::qfam
