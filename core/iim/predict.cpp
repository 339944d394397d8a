#include <array>
#include <numeric>

#include "iim/iim.hpp"

namespace granulearn::iim {

void Iim::evaluate(std::span<const double> cells, std::span<Components> out) const {
  static constexpr auto kRows = [] {
    std::array<size_t, kChunkRows> rows{};
    std::iota(rows.begin(), rows.end(), size_t{0});
    return rows;
  }();
  if (encoded_.rows() == 0) encoded_ = Grid<float>(kChunkRows, learned_.features.size());
  const size_t width = cells.size() / out.size();
  for (size_t i = 0; i < out.size(); ++i) {
    encode(learned_.features, cells.subspan(i * width, width), encoded_.row(i));
    out[i] = {.global = learned_.target.reading_at(learned_.polynomial(encoded_.row(i)))};
  }
  for (const RuleSet& set : learned_.sets) {
    fire(set, encoded_, std::span(kRows).first(out.size()), firing_);
    for (size_t i = 0; i < out.size(); ++i)
      out[i].local += learned_.target.scale * firing_.outputs[i];
  }
}

}  // namespace granulearn::iim
