// Category scores: D. Micci-Barreca (2001), "A preprocessing scheme for high-cardinality
// categorical attributes in classification and prediction problems", SIGKDD Explorations 3(1).
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace granulearn {

/// The mean target of each category, shrunk toward that of all rows:
/// score = (sum + k * overall) / (count + k). For a class, the target is 1 in its rows, else 0.
class TargetEncoding {
 public:
  /// Rows whose code is missing or unseen count only in the overall mean. `prior_rows` is k;
  /// without it, k is the variance within categories over that between them (empirical Bayes).
  TargetEncoding(std::span<const double> codes, std::span<const float> targets,
                 std::optional<double> prior_rows = {});

  [[nodiscard]] size_t levels() const { return counts_.size(); }
  /// By code.
  [[nodiscard]] std::span<const double> counts() const { return counts_; }
  [[nodiscard]] double overall() const { return overall_; }
  [[nodiscard]] double prior_rows() const { return prior_rows_; }

  [[nodiscard]] double score(size_t code) const { return score_without(code, 0, 0); }
  /// The score had some of the category's rows, whose targets add up to `sum`, not been counted. A
  /// score that has seen a row's own target looks better on that row than it is.
  [[nodiscard]] double score_without(size_t code, double rows, double sum) const {
    return (sums_[code] - sum + (prior_rows_ * overall_)) / (counts_[code] - rows + prior_rows_);
  }

 private:
  std::vector<double> counts_;
  std::vector<double> sums_;
  double overall_ = 0;
  double prior_rows_ = 1;
};

}  // namespace granulearn
