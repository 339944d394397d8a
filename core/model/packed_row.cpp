#include "model/packed_row.hpp"

#include <cmath>

namespace granulearn {

std::optional<Row> PackedRowReader::read(const Schema& schema, std::span<const double> packed) {
  const size_t width = schema.feature_count();
  if (width >= packed.size() || schema.holds_mark(packed.first(width))) return std::nullopt;
  const std::span<const double> tail = packed.subspan(width + 1);
  rest_ = {reinterpret_cast<const char*>(tail.data()), tail.size_bytes()};
  if (!schema.has_text()) return Row{packed.first(width)};

  cells_.assign(packed.data(), packed.data() + width);
  texts_.text.clear();
  texts_.ends.clear();
  for (size_t j = 0; j < width; ++j) {
    double& cell = cells_[j];
    if (schema.kinds()[j] != InputKind::kText || std::isnan(cell)) continue;
    if (cell < 0 || cell > static_cast<double>(rest_.size())) return std::nullopt;
    const std::string_view text = rest_.substr(0, static_cast<size_t>(cell));
    rest_.remove_prefix(text.size());
    cell = schema.marks().among_categories(text) ? kMissing : static_cast<double>(texts_.size());
    texts_.push_back(text);
  }
  return Row{cells_, &texts_};
}

const Strings* PackedRowReader::dormant_cells(const Schema& schema) {
  dormant_.text.clear();
  dormant_.ends.clear();
  for (const Source& source : schema.sources()) {
    if (!source.is_dormant()) continue;
    const size_t end = rest_.find('\xFF');
    if (end == std::string_view::npos) return nullptr;
    dormant_.push_back(rest_.substr(0, end));
    rest_.remove_prefix(end + 1);
  }
  return &dormant_;
}

}  // namespace granulearn
