// Learning row by row. Axes, weights, vigilance and the vote need many rows, so a stream keeps a
// bounded sample and now and then renews the committee from it: often while it is young, and after
// that only when the rows change. When depends on the rows alone, never on how calls cut them.
#pragma once

#include <vector>

#include "qfam/committee.hpp"
#include "qfam/sample.hpp"

namespace granulearn::qfam {

class Stream {
 public:
  Stream() = default;
  /// Follows rows that were learned but not kept, counted by label.
  Stream(std::uint32_t seed, std::vector<double> class_rows);

  [[nodiscard]] double rows() const { return rows_; }

  void learn(Committee& committee, const Options& asked, std::span<const InputKind> kinds,
             std::span<const double> row, int label);

  void persist(Archive& archive);
  /// Whether one that was read can serve a model of this shape.
  [[nodiscard]] bool fits(size_t inputs, size_t classes) const;

 private:
  [[nodiscard]] double basis(size_t label) const {
    return label < basis_.size() ? basis_[label] : 0;
  }
  [[nodiscard]] bool is_outgrown() const;
  [[nodiscard]] bool is_renewal_due();
  void settle_paper(bool is_far_out);
  void recall_unkept(const Committee& committee);
  void renew(Committee& committee, const Options& asked);

  Random random_;
  Sample sample_;
  double rows_ = 0;
  std::vector<double> basis_;  ///< By label: the rows that the committee was estimated from.
  bool has_unkept_ = false;    ///< Those rows were never offered to the sample.
  bool is_young_ = true;       ///< The sample is every row so far.
  bool needs_axis_ = false;    ///< An input has had its first value since.
  double surprises_ = 0;       ///< Rows since then that the committee's space did not suit.
  double era_ = 0;             ///< The row count when `early_renewals_` was last 0.
  size_t early_renewals_ = 0;
};

}  // namespace granulearn::qfam
