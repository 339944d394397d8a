// What runs once for every row, in training and in prediction.
#include <array>
#include <numeric>

#include "iim/iim.hpp"

namespace granulearn::iim {

void encode(const Features& features, std::span<const double> row, std::span<float> out) {
  for (size_t j = 0; j < features.size(); ++j)
    out[j] = features[j].standard(row[features[j].column]);
}

void expand(std::span<const Term> terms, std::span<const float> x, std::span<double> out) {
  for (size_t k = 0; k < terms.size(); ++k) out[k] = terms[k].value(x);
}

double Polynomial::operator()(std::span<const float> x) const {
  double sum = constant;
  for (const Term& term : terms) sum += term.weight * term.value(x);
  return sum;
}

void Iim::evaluate(std::span<const double> cells, std::span<Components> out) const {
  static constexpr auto kRows = [] {
    std::array<size_t, kChunkRows> rows{};
    std::iota(rows.begin(), rows.end(), size_t{0});
    return rows;
  }();
  if (encoded_.rows() == 0) encoded_ = Grid<float>(kChunkRows, learned_.features.size());
  const Feature& target = learned_.target;
  const size_t width = cells.size() / out.size();
  for (size_t i = 0; i < out.size(); ++i) {
    encode(learned_.features, cells.subspan(i * width, width), encoded_.row(i));
    out[i] = {.global = target.read(target.reading_at(learned_.polynomial(encoded_.row(i))))};
  }
  for (const RuleSet& set : learned_.sets) {
    fire(set, encoded_, std::span(kRows).first(out.size()), firing_);
    for (size_t i = 0; i < out.size(); ++i) out[i].local += target.scale * firing_.outputs[i];
  }
  // Inputs that are each in range can still combine as no training row did.
  for (auto& [global, local] : out)
    local = std::min(std::max(local, target.low - global), target.high - global);
}

}  // namespace granulearn::iim
