#pragma once

#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "base/random.hpp"

namespace granulearn::qfam {

/// A bounded random sample of a stream's rows (Vitter, 1985), with some places kept for each class.
class Sample {
 public:
  /// The most rows kept of a table this wide.
  [[nodiscard]] static size_t capacity(size_t inputs);

  [[nodiscard]] std::span<const int> labels() const { return labels_; }
  [[nodiscard]] Grid<double> cells(size_t inputs) const;
  /// By label.
  [[nodiscard]] const std::vector<double>& class_rows() const { return class_rows_; }
  /// It holds every row that it was offered, in order.
  [[nodiscard]] bool is_whole() const { return offered_ == static_cast<double>(labels_.size()); }

  void offer(std::span<const double> row, int label, Random& random);
  void clear();

  void persist(Archive& archive) { archive(cells_, labels_, class_rows_, offered_); }
  /// Whether one that was read can serve a model of this shape.
  [[nodiscard]] bool fits(size_t inputs, size_t classes) const;

 private:
  std::vector<double> cells_;  ///< Row after row.
  std::vector<int> labels_;
  std::vector<double> class_rows_;
  double offered_ = 0;
};

}  // namespace granulearn::qfam
