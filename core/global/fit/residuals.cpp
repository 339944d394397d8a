#include "global/fit/residuals.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "numeric/exp_log.hpp"

namespace granulearn::global {

using lanes::Floats;
using lanes::kFloats;
using lanes::load;
using lanes::store;

namespace {

/// Odds stay between this and its inverse, so that they can come back and are never subnormal.
constexpr float kLeastOdds = 1e-24F;
/// Greater odds count as this in the derivatives, whose squares must not overflow.
constexpr float kLargestMean = 2e8F;

/// The rows from `from` to `to` of a single output, four at a time.
void derive_numbers(Residuals& all, size_t from, size_t to) {
  const Floats one = lanes::hoisted(1);
  const Floats most = lanes::hoisted(kLargestMean);
  const Link link = all.link;
  const float* scores = all.state.row(0);
  const float* targets = all.targets.data();
  const float* weights = all.weights.data();
  float* out = all.derived.row(0);
  for (size_t i = from; i < to; i += kFloats) {
    Floats mean = load(scores + i);
    Floats slope = one;
    if (link != Link::kIdentity) {
      slope = mean = lanes::least(mean, most);
      if (link == Link::kLogit) {
        const Floats other = one / (one + mean);
        mean *= other;
        slope = mean * other;
      }
    }
    const Floats g = load(weights + i) * (load(targets + i) - mean);
    const Floats h = load(weights + i) * slope;
    store(out + (2 * i), __builtin_shufflevector(g, h, 0, 4, 1, 5));
    store(out + (2 * i) + kFloats, __builtin_shufflevector(g, h, 2, 6, 3, 7));
  }
}

/// Rows that share a cell wait on one another's sums, so they take turns among so many copies.
constexpr size_t kCopies = 4;

Table sum_numbers(const Residuals& all, const std::uint32_t* cells, size_t cell_count) {
  using Both = float __attribute__((vector_size(8)));
  const size_t rows = all.rows;
  const size_t apart = kCopies * cell_count < rows ? 2 * cell_count : 0;
  Table table(apart > 0 ? kCopies * cell_count : cell_count, 2);
  float* totals = table.row(0);
  const float* from = all.derived.row(0);
  const auto add = [&](size_t i, float* copy) {
    float* to = copy + (2 * cells[i]);
    store(to, load<Both>(to) + load<Both>(from + (2 * i)));
  };
  size_t i = 0;
  for (; i + kCopies <= rows; i += kCopies) {
    for (size_t copy = 0; copy < kCopies; ++copy) add(i + copy, totals + (copy * apart));
  }
  for (; i < rows; ++i) add(i, totals);
  for (size_t k = 0; k < apart; ++k) {
    totals[k] += totals[apart + k] + (totals[(2 * apart) + k] + totals[(3 * apart) + k]);
  }
  table.resize(cell_count);
  return table;
}

/// Calls `loop` with the width, which for up to eight classes is then known to the compiler.
[[gnu::always_inline]] inline void with_width(size_t width, auto&& loop) {
  if (width == kFloats) return loop(std::integral_constant<size_t, kFloats>());
  if (width == 2 * kFloats) return loop(std::integral_constant<size_t, 2 * kFloats>());
  loop(width);
}

/// Turns so many changes of score into factors of odds, a vector at a time.
void to_factors(float* changes, size_t count) {
  const Exponential exp(-2 * Residuals::kLongestMove);
  const Floats most = lanes::hoisted(Residuals::kLongestMove);
  for (size_t at = 0; at < count; at += kFloats) {
    store(changes + at, exp(lanes::least(lanes::greatest(load(changes + at), -most), most)));
  }
}

/// The same for a table. The lanes that pad a row of classes get 0.
Table factors_of(Table changes, size_t outputs) {
  const size_t rows = lanes::padded(changes.rows());
  changes.resize(rows);
  to_factors(changes.row(0), rows * changes.width());
  for (size_t k = outputs; k < changes.width(); ++k) {
    for (size_t i = 0; i < rows; ++i) changes.row(i)[k] = 0;
  }
  return changes;
}

/// Moves the rows of a single output, four at a time. `cells` is not padded.
[[gnu::always_inline]] inline void move_numbers(Residuals& all, const std::uint32_t* cells,
                                                const float* steps, auto&& moved) {
  float* state = all.state.row(0);
  size_t i = 0;
  for (const size_t end = all.rows; i + kFloats <= end; i += kFloats) {
    const std::uint32_t* at = cells + i;
    store(state + i,
          moved(load(state + i), Floats{steps[at[0]], steps[at[1]], steps[at[2]], steps[at[3]]}));
  }
#pragma GCC unroll 1
  for (; i < all.rows; ++i)
    state[i] = moved(lanes::splat(state[i]), lanes::splat(steps[cells[i]]))[0];
}

/// Multiplies one row's probabilities by `factors`, and renews `to_share`.
[[gnu::always_inline]] inline void multiply(float* odds, float& to_share, const float* factors,
                                            size_t width, Floats least) {
  const Floats scale = lanes::splat(to_share);
  Floats total{};
  for (size_t k = 0; k < width; k += kFloats) {
    const Floats moved = lanes::greatest(load(odds + k) * scale * load(factors + k), least);
    store(odds + k, moved);
    total = k == 0 ? moved : total + moved;
  }
  to_share = 1 / lanes::lane_sum(total)[0];
}

/// The rows of the softmax, as their derivatives need them.
class ClassRows {
 public:
  [[gnu::always_inline]] explicit ClassRows(const Residuals& all)
      : odds_(all.state.row(0)),
        to_share_(all.derived.row(0)),
        targets_(all.targets.data()),
        weights_(all.weights.data()) {}

  /// Adds a row's g and h to `sums`.
  [[gnu::always_inline]] void add_derivatives(size_t row, size_t width, float* sums) const {
    const Floats scale = lanes::splat(to_share_[row]);
    const Floats weight = lanes::splat(weights_[row]);
    const Floats label = lanes::splat(targets_[row]);
    Floats labels = first_labels_;
    for (size_t k = 0; k < width; k += kFloats, labels += stride_) {
      const Floats share = load(odds_ + (row * width) + k) * scale;
      const Floats weighted = weight * share;
      const auto own =
          std::bit_cast<Floats>((labels == label) & std::bit_cast<lanes::Ints>(weight));
      store(sums + k, load(sums + k) + (own - weighted));
      store(sums + width + k, load(sums + width + k) + (weighted * (one_ - share)));
    }
  }

 private:
  const float* odds_;
  const float* to_share_;
  const float* targets_;
  const float* weights_;
  Floats one_ = lanes::hoisted(1);
  Floats first_labels_ = one_ * Floats{0, 1, 2, 3};
  Floats stride_ = lanes::hoisted(kFloats);
};

Table sum_classes(const Residuals& all, const std::uint32_t* cells, size_t cell_count) {
  Table table(cell_count, 2 * all.width());
  float* totals = table.row(0);
  const ClassRows rows(all);
  with_width(all.width(), [&](auto wide) {
    for (size_t i = 0, end = all.rows; i < end; ++i) {
      rows.add_derivatives(i, wide, totals + (cells[i] * 2 * wide));
    }
  });
  return table;
}

}  // namespace

[[gnu::cold]] Residuals::Residuals(Link link, size_t outputs, size_t rows)
    : link(link),
      outputs(outputs),
      rows(rows),
      targets(lanes::padded(rows)),
      weights(targets),
      state(targets.size(), width_of(outputs)),
      derived(targets.size(), outputs == 1 ? 2 : 1) {}

double Residuals::score(size_t row, size_t output) const {
  const double own = state.row(row)[output];
  return link == Link::kIdentity ? own : logarithm(outputs == 1 ? own : own * *derived.row(row));
}

double Residuals::loss(size_t row) const {
  const double target = targets[row];
  if (outputs > 1) return -score(row, static_cast<size_t>(target));
  const double own = *state.row(row);
  if (link == Link::kIdentity) return (target - own) * (target - own) / 2;
  // y ln(y / m), which is 0 at y = 0.
  const auto surprise = [](double y, double m) { return y > 1e-30 ? y * logarithm(y / m) : 0; };
  if (link == Link::kLog) return surprise(target, own) + own - target;
  return surprise(target, own / (1 + own)) + surprise(1 - target, 1 / (1 + own));
}

[[gnu::cold]] void Residuals::fill(const float* scores) {
  Table first(1, width());
  first.add_to_row(0, scores);
  if (link != Link::kIdentity) first = factors_of(std::move(first), outputs);
  for (size_t i = 0; i < rows; ++i) std::copy_n(first.row(0), width(), state.row(i));
}

void Residuals::set(size_t row, double score) {
  if (link != Link::kIdentity)
    score = std::clamp<double>(exponential(score), kLeastOdds, 1 / kLeastOdds);
  *state.row(row) = static_cast<float>(score);
}

void Residuals::derive() {
  if (outputs == 1) return derive_numbers(*this, 0, rows);
  for (size_t i = 0; i < rows; ++i) {
    Floats total{};
    for (size_t k = 0; k < width(); k += kFloats) total += load(state.row(i) + k);
    *derived.row(i) = 1 / lanes::lane_sum(total)[0];
  }
}

void Residuals::move(size_t row, const float* change, float* derivatives) {
  if (outputs == 1) {
    set(row, score(row, 0) + *change);
    derive_numbers(*this, row - (row % kFloats), row + 1);
    std::copy_n(derived.row(row), 2, derivatives);
    return;
  }
  float* factors = derivatives;
  std::copy_n(change, width(), factors);
  to_factors(factors, width());
  std::fill(factors + outputs, factors + width(), 0);
  multiply(state.row(row), *derived.row(row), factors, width(), lanes::splat(kLeastOdds));
  std::fill_n(derivatives, 2 * width(), 0);
  ClassRows(*this).add_derivatives(row, width(), derivatives);
}

void Residuals::add(const std::uint32_t* cells, const Table& change) {
  if (link == Link::kIdentity) {
    move_numbers(*this, cells, change.row(0),
                 [](Floats score, Floats step) { return score + step; });
    return derive();
  }
  const Table table = factors_of(change, outputs);
  const float* factors = table.row(0);
  const Floats least = lanes::hoisted(kLeastOdds);
  if (outputs == 1) {
    move_numbers(*this, cells, factors, [least, most = 1 / least](Floats odds, Floats factor) {
      return lanes::least(lanes::greatest(odds * factor, least), most);
    });
    return derive();
  }
  float* all = state.row(0);
  const size_t end = rows;
  float* to_share = derived.row(0);
  with_width(width(), [&](auto wide) {
    for (size_t i = 0; i < end; ++i) {
      multiply(all + (i * wide), to_share[i], factors + (cells[i] * wide), wide, least);
    }
  });
}

Table Residuals::sums(const std::uint32_t* cells, size_t cell_count) const {
  Table table = (outputs == 1 ? sum_numbers : sum_classes)(*this, cells, cell_count);
  if (link == Link::kIdentity) return table;
  // Adding and taking away a little flushes the sums whose squares would be subnormal.
  constexpr float kLittle = 1e-3F;
  float* totals = table.row(0);
  for (size_t at = 0, end = cell_count * table.width(); at < end; ++at)
    totals[at] = (totals[at] + kLittle) - kLittle;
  return table;
}

void cross(const std::uint8_t* first, const std::uint8_t* second, std::uint32_t across,
           std::span<std::uint32_t> cells) {
  for (size_t i = 0; i < cells.size(); ++i)
    cells[i] = static_cast<std::uint16_t>((first[i] * across) + second[i]);
}

}  // namespace granulearn::global
