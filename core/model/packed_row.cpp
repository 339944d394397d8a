#include "model/packed_row.hpp"

#include <cmath>

namespace granulearn {

std::optional<Row> PackedRowReader::read(const Schema& schema, std::span<const double> packed) {
  const size_t width = schema.feature_count();
  if (width >= packed.size() || schema.holds_mark(packed.first(width))) return std::nullopt;
  if (!schema.has_text()) return Row{packed.first(width)};

  cells_.assign(packed.data(), packed.data() + width);
  texts_.text.clear();
  texts_.ends.clear();
  const std::span<const double> tail = packed.subspan(width + 1);
  std::string_view rest(reinterpret_cast<const char*>(tail.data()), tail.size_bytes());
  for (size_t j = 0; j < width; ++j) {
    double& cell = cells_[j];
    if (schema.kinds()[j] != InputKind::kText || std::isnan(cell)) continue;
    if (cell < 0 || cell > static_cast<double>(rest.size())) return std::nullopt;
    const std::string_view text = rest.substr(0, static_cast<size_t>(cell));
    rest.remove_prefix(text.size());
    cell = schema.marks().among_categories(text) ? kMissing : static_cast<double>(texts_.size());
    texts_.push_back(text);
  }
  return Row{cells_, &texts_};
}

}  // namespace granulearn
