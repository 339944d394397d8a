#include "global/fit/rectangles.hpp"

#include <algorithm>
#include <array>

#include "global/tuning.hpp"

namespace granulearn::global {

using lanes::Floats;
using lanes::kFloats;
using lanes::load;
using lanes::store;

namespace {

constexpr size_t kStride = lanes::padded(kMostBands);
using Plane = std::array<std::array<float, kStride>, kStride + 1>;

/// A cut at band i sets apart the bands up to i, if they are ordered, or else band i alone.
struct Side {
  size_t bands;
  bool ordered;

  [[nodiscard]] bool sets_apart(size_t cut, size_t band) const {
    return band == cut || (ordered && band < cut);
  }
};

/// One derivative of one output, summed over what each cut sets apart.
struct Sums {
  Plane cells;
  Plane corners;  ///< By the cut of each side. The row after the last has the second cut alone.
  std::array<float, kStride + 1> first;  ///< By the first cut alone. After the last, all.

  [[gnu::noinline]] void accumulate(Side a, Side b) {
    const size_t padded = lanes::padded(b.bands);
    const float carry = b.ordered ? 1 : 0;
    float* all = corners[a.bands].data();
    std::fill_n(all, padded, 0);
    first[a.bands] = 0;
    for (size_t i = 0; i < a.bands; ++i) {
      const bool follows = a.ordered && i > 0;
      Floats before{};
      Floats total{};
      for (size_t j = 0; j < padded; j += kFloats) {
        Floats sum = load(&cells[i][j]);
        total += sum;
        sum += carry * __builtin_shufflevector(Floats{}, sum, 3, 4, 5, 6);
        sum += carry * (__builtin_shufflevector(Floats{}, sum, 2, 3, 4, 5) + before);
        before = __builtin_shufflevector(sum, sum, 3, 3, 3, 3);
        store(all + j, load(all + j) + sum);
        store(&corners[i][j], follows ? sum + load(&corners[i - 1][j]) : sum);
      }
      first[i] = lanes::lane_sum(total)[0];
      first[a.bands] += first[i];
      if (follows) first[i] += first[i - 1];
    }
  }

  /// The sums of the four rectangles at the cuts i and j to j + 3. The first is set apart by both,
  /// the second by i alone, the third by j alone.
  [[nodiscard, gnu::always_inline]] std::array<Floats, 4> rectangles(Side a, size_t i,
                                                                     size_t j) const {
    const Floats both = load(&corners[i][j]);
    const Floats second = load(&corners[a.bands][j]) - both;
    return {both, first[i] - both, second, (first[a.bands] - first[i]) - second};
  }
};

struct Cut {
  size_t i = 0;
  size_t j = 0;
  float gain = 0;
};

Cut best_cut(const Sums& g, const Sums& h, Side a, Side b, float ridge) {
  Cut best;
  for (size_t i = 0; i < a.bands; ++i) {
    for (size_t j = 0; j < b.bands; j += kFloats) {
      const std::array<Floats, 4> gs = g.rectangles(a, i, j);
      const std::array<Floats, 4> hs = h.rectangles(a, i, j);
      Floats gains{};
      for (size_t r = 0; r < 4; ++r) gains += gs[r] * gs[r] / (lanes::magnitude(hs[r]) + ridge);
      if (!(lanes::greatest_lane(gains)[0] > best.gain)) continue;
      for (size_t lane = 0; lane < kFloats; ++lane) {
        if (gains[lane] > best.gain) best = {i, j + lane, gains[lane]};
      }
    }
  }
  return best;
}

}  // namespace

Boosted boost_rectangles(const Curve& first, const Curve& second, const Table& sums,
                         const Boosting& boosting) {
  const Side a{first.band_count(), first.ordered};
  const Side b{second.band_count(), second.ordered};
  const size_t width = sums.width() / 2;
  // Two rival classes each take a step, so the difference of their scores takes two.
  const float stiffness = boosting.outputs > 1 ? 1.5F : 1;
  Boosted boosted;
  Sums g;
  Sums h;
  Plane moved;
  for (size_t k = 0; k < boosting.outputs; ++k) {
    for (size_t i = 0; i < a.bands; ++i) {
      for (size_t j = 0; j < lanes::padded(b.bands); ++j) {
        g.cells[i][j] = j < b.bands ? sums.row((i * b.bands) + j)[k] : 0;
        h.cells[i][j] = j < b.bands ? stiffness * sums.row((i * b.bands) + j)[width + k] : 0;
      }
    }
    h.accumulate(a, b);
    size_t step = 0;
    for (;; ++step) {
      g.accumulate(a, b);
      const Cut cut = best_cut(g, h, a, b, boosting.ridge);
      if (step == boosting.most_steps || !(cut.gain >= boosting.least_gain)) {
        boosted.gain = std::max(boosted.gain, cut.gain);
        break;
      }
      const size_t lane = cut.j % kFloats;
      const std::array<Floats, 4> gs = g.rectangles(a, cut.i, cut.j - lane);
      const std::array<Floats, 4> hs = h.rectangles(a, cut.i, cut.j - lane);
      std::array<float, 4> moves{};
      for (size_t r = 0; r < 4; ++r) {
        moves[r] = kPairRate * gs[r][lane] / (std::abs(hs[r][lane]) + boosting.ridge);
      }
      // The moves along the second side, in the bands of the first that are set apart and the rest.
      std::array<std::array<float, kStride>, 2> along{};
      for (size_t j = 0; j < b.bands; ++j) {
        for (size_t r = 0; r < 2; ++r)
          along[r][j] = moves[(2 * r) + (b.sets_apart(cut.j, j) ? 0 : 1)];
      }
      for (size_t i = 0; i < a.bands; ++i) {
        const float* row = along[a.sets_apart(cut.i, i) ? 0 : 1].data();
        for (size_t j = 0; j < b.bands; j += kFloats) {
          const Floats move = load(row + j);
          store(&moved[i][j], step == 0 ? move : load(&moved[i][j]) + move);
          store(&g.cells[i][j], load(&g.cells[i][j]) - (move * load(&h.cells[i][j])));
        }
      }
    }
    if (step == 0) continue;
    if (boosted.change.rows() == 0) boosted.change = Table(sums.rows(), width);
    float* change = boosted.change.row(0) + k;
    for (size_t i = 0; i < a.bands; ++i) {
      for (size_t j = 0; j < b.bands; ++j, change += width)
        *change = std::clamp(moved[i][j], -boosting.longest, boosting.longest);
    }
  }
  return boosted;
}

}  // namespace granulearn::global
