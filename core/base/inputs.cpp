#include "base/inputs.hpp"

#include <cmath>

namespace granulearn {

bool Inputs::has_texts(size_t column) const {
  if (kinds[column] != InputKind::kText) return false;
  size_t count = 0;
  for (size_t i = 0; i < rows(); ++i) count += row(i).text(column).empty() ? 0 : 1;
  return 5 * count >= rows();
}

bool Inputs::has_texts() const {
  for (size_t column = 0; column < kinds.size(); ++column) {
    if (has_texts(column)) return true;
  }
  return false;
}

Inputs Inputs::take(std::span<const size_t> chosen) const {
  Inputs taken{.kinds = kinds, .cells = cells.take(chosen)};
  for (size_t column = 0; column < kinds.size(); ++column) {
    if (kinds[column] != InputKind::kText) continue;
    for (size_t i = 0; i < chosen.size(); ++i) {
      if (std::isnan(taken.cells(i, column))) continue;
      taken.cells(i, column) = static_cast<double>(taken.texts.size());
      taken.texts.push_back(row(chosen[i]).text(column));
    }
  }
  return taken;
}

}  // namespace granulearn
