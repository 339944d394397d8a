#include "qfam/sample.hpp"

#include <algorithm>
#include <cmath>

#include "base/task.hpp"

namespace granulearn::qfam {

size_t Sample::capacity(size_t inputs) {
  return std::clamp<size_t>(200'000 / (inputs + 1), 1000, 12'000);
}

Grid<double> Sample::cells(size_t inputs) const {
  Grid<double> grid(labels_.size(), inputs);
  std::ranges::copy(cells_, grid.data());
  return grid;
}

void Sample::offer(std::span<const double> row, int label, Random& random) {
  const auto own = static_cast<size_t>(label);
  if (own >= class_rows_.size()) class_rows_.resize(own + 1);
  offered_ += 1;
  const size_t size = capacity(row.size());
  if (labels_.size() < size) {
    cells_.insert(cells_.end(), row.begin(), row.end());
    labels_.push_back(label);
    class_rows_[own] += 1;
    return;
  }
  const auto reserved = 1 + std::floor(share_of(size, 16 * class_rows_.size()));
  if (class_rows_[own] >= reserved && random.uniform() * offered_ >= static_cast<double>(size)) {
    return;
  }
  const size_t slot = random.below(size);
  const auto displaced = static_cast<size_t>(labels_[slot]);
  if (displaced != own && class_rows_[displaced] <= reserved) return;
  class_rows_[displaced] -= 1;
  class_rows_[own] += 1;
  labels_[slot] = label;
  std::ranges::copy(row, cells_.data() + (slot * row.size()));
}

void Sample::clear() {
  cells_.clear();
  labels_.clear();
  std::ranges::fill(class_rows_, 0);
  offered_ = 0;
}

bool Sample::fits(size_t inputs, size_t classes) const {
  std::vector<double> counts(class_rows_.size());
  for (const int label : labels_) {
    if (static_cast<size_t>(label) >= counts.size()) return false;
    counts[static_cast<size_t>(label)] += 1;
  }
  return counts == class_rows_ && counts.size() <= classes && labels_.size() <= capacity(inputs) &&
         cells_.size() == std::uint64_t{inputs} * labels_.size() &&
         std::ranges::none_of(cells_, [](double cell) { return std::isinf(cell); });
}

}  // namespace granulearn::qfam
