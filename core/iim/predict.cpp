// What runs once for every row, in training and in prediction.
#include <array>
#include <bit>
#include <numeric>

#include "iim/iim.hpp"

namespace granulearn::iim {

void encode(const Features& features, std::span<const double> row, std::span<float> out) {
  for (size_t j = 0; j < features.size(); ++j)
    out[j] = features[j].standard(row[features[j].column]);
}

double Polynomial::operator()(std::span<const float> x) const {
  double sum = constant;
  for (const Term& term : terms) sum += term.weight * term.value(x);
  return sum;
}

double Boxes::operator()(std::span<const float> x) const {
  if (boxes_.empty()) return 0;
  const size_t words = indices_[0].allowed.columns();
  std::array<std::uint64_t, kMost / kWordBits> inside;
  std::fill_n(inside.begin(), words, UINT64_MAX);
  inside[words - 1] >>= (words * kWordBits) - boxes_.size();
  for (const Index& index : indices_) {
    const std::uint64_t* const allowed = &index.allowed(bin_of(index.cuts, x[index.input]), 0);
    for (size_t w = 0; w < words; ++w) inside[w] &= allowed[w];
  }
  double sum = 0;
  for (size_t w = 0; w < words; ++w) {
    for (std::uint64_t bits = inside[w]; bits != 0; bits &= bits - 1)
      sum += boxes_[(w * kWordBits) + std::countr_zero(bits)].conclusion;
  }
  return sum;
}

void Iim::score_rows(Row first, std::span<Scores> out) const {
  static constexpr auto kRows = [] {
    std::array<size_t, kChunkRows> rows{};
    std::iota(rows.begin(), rows.end(), size_t{0});
    return rows;
  }();
  if (encoded_.rows() == 0) encoded_ = Grid<float>(kChunkRows, features.size());
  for (size_t i = 0; i < out.size(); ++i) {
    const Row row{{first.cells.data() + (i * first.size()), first.size()}, first.texts};
    const std::span<float> x = encoded_.row(i);
    encode(features, row.cells, x);
    double curves = 0;
    if (!additive.empty()) additive.score(row, {&curves, 1}, workspace_);
    out[i] = {.global = polynomial(x) + curves + trend(row), .local = boxes(x)};
    out[i].scaled_local = target.scale * out[i].local;
  }
  for (const RuleSet& set : sets) {
    fire(set, encoded_, std::span(kRows).first(out.size()), firing_);
    for (size_t i = 0; i < out.size(); ++i) {
      out[i].local += firing_.outputs[i];
      out[i].scaled_local += target.scale * firing_.outputs[i];
    }
  }
}

}  // namespace granulearn::iim
