#include "global/fit/residuals.hpp"

#include "numeric/exp_log.hpp"

namespace granulearn::global {

using lanes::Floats;
using lanes::kFloats;
using lanes::load;
using lanes::store;

namespace {

/// The rows from `from` to `to` of a single output, four at a time.
void derive_numbers(Residuals& all, size_t from, size_t to) {
  const Exponential exp;
  const Floats one = lanes::hoisted(1);
  const Floats most = lanes::hoisted(19);
  const Link link = all.link;
  const float* scores = all.scores.row(0);
  const float* targets = all.targets.data();
  const float* weights = all.weights.data();
  float* out = all.derivatives.row(0);
  for (size_t i = from; i < to; i += kFloats) {
    Floats mean = load(scores + i);
    Floats slope = one;
    if (link != Link::kIdentity) {
      slope = mean = exp(lanes::least(mean, most));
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

/// The softmax. The padding's scores are far below all others, so that it has no share.
void derive_classes(Residuals& all, size_t from, size_t to) {
  const Exponential exp;
  const Floats one = lanes::hoisted(1);
  const size_t width = all.width();
  for (size_t i = from; i < to; ++i) {
    const float* scores = all.scores.row(i);
    float* g = all.derivatives.row(i);
    Floats top = load(scores);
    for (size_t k = kFloats; k < width; k += kFloats) top = lanes::greatest(top, load(scores + k));
    top = lanes::greatest_lane(top);
    Floats total{};
    for (size_t k = 0; k < width; k += kFloats) {
      const Floats odds = exp(load(scores + k) - top);
      store(g + k, odds);
      total += odds;
    }
    const Floats to_share = one / lanes::lane_sum(total);
    const float weight = all.weights[i];
    for (size_t k = 0; k < width; k += kFloats) {
      const Floats share = load(g + k) * to_share;
      store(g + k, -weight * share);
      store(g + width + k, weight * share * (one - share));
    }
    g[static_cast<size_t>(all.targets[i])] += weight;
  }
}

}  // namespace

[[gnu::cold]] Residuals::Residuals(Link link, size_t outputs, size_t rows)
    : link(link),
      outputs(outputs),
      rows(rows),
      targets(lanes::padded(rows)),
      weights(targets),
      scores(targets.size(), width_of(outputs)),
      derivatives(targets.size(), 2 * width_of(outputs)) {}

void Residuals::derive() {
  outputs == 1 ? derive_numbers(*this, 0, rows) : derive_classes(*this, 0, rows);
}

void Residuals::derive(size_t row) {
  if (outputs == 1) return derive_numbers(*this, row - (row % kFloats), row + 1);
  derive_classes(*this, row, row + 1);
}

void Residuals::add(const std::uint32_t* cells, const Table& change) {
  const size_t wide = width();
  const float* steps = change.row(0);
  float* all = scores.row(0);
  if (wide == 1) {
    for (size_t i = 0, end = rows; i < end; ++i) all[i] += steps[cells[i]];
  } else {
    for (size_t i = 0, end = rows; i < end; ++i, all += wide) {
      const float* step = steps + (cells[i] * wide);
      for (size_t k = 0; k < wide; k += kFloats) store(all + k, load(all + k) + load(step + k));
    }
  }
  derive();
}

Table Residuals::sums(const std::uint32_t* cells, size_t cell_count) const {
  const size_t wide = derivatives.width();
  Table table(cell_count, wide);
  float* totals = table.row(0);
  const float* from = derivatives.row(0);
  if (wide == 2) {
    using Both = float __attribute__((vector_size(8)));
    for (size_t i = 0, end = rows; i < end; ++i) {
      float* to = totals + (2 * cells[i]);
      store(to, load<Both>(to) + load<Both>(from + (2 * i)));
    }
    return table;
  }
  for (size_t i = 0, end = rows; i < end; ++i, from += wide) {
    float* to = totals + (cells[i] * wide);
    for (size_t k = 0; k < wide; k += kFloats) store(to + k, load(to + k) + load(from + k));
  }
  return table;
}

void cross(const std::uint8_t* first, const std::uint8_t* second, std::uint32_t across,
           std::span<std::uint32_t> cells) {
  for (size_t i = 0; i < cells.size(); ++i) cells[i] = (first[i] * across) + second[i];
}

}  // namespace granulearn::global
