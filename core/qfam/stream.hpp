// Learning row by row. Axes, weights, vigilance and the vote need many rows, so a stream keeps a
// bounded sample and estimates them anew from time to time: when depends on the rows alone, never
// on how they were cut into calls.
#pragma once

#include <vector>

#include "base/random.hpp"
#include "qfam/committee.hpp"

namespace granulearn::qfam {

class Stream {
 public:
  Stream() = default;
  /// Follows rows that were learned but not kept, counted by label.
  Stream(std::uint32_t seed, std::span<const double> class_rows);

  [[nodiscard]] double rows() const { return rows_; }

  void learn(Committee& committee, const Options& asked, std::span<const InputKind> kinds,
             std::span<const double> row, int label);

  void persist(Archive& archive);
  /// Whether a stream that was read can serve a model of this shape.
  [[nodiscard]] bool fits(size_t inputs, size_t classes) const;

 private:
  void sample(std::span<const double> row, int label);
  void sample_boxes(const Committee& committee);
  void renew(Committee& committee, const Options& asked);

  Random random_;
  double rows_ = 0;
  std::vector<double> cells_;  ///< The sample, row after row.
  std::vector<int> labels_;
  std::vector<size_t> sampled_;      ///< By label: rows in the sample.
  std::vector<std::uint8_t> known_;  ///< By label: the last estimate had rows of it.
  double offered_ = 0;               ///< Rows that have had their chance to be sampled.
  bool is_complete_ = true;          ///< The sample is every row so far, in order.
  double renewed_at_ = 0;            ///< The row count at the last regular estimate.
  double surprises_ = 0;             ///< Rows since the last estimate that it had no room for.
  size_t early_renewals_ = 0;        ///< Since the last regular one.
};

}  // namespace granulearn::qfam
