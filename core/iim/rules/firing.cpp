// The inner loops of training and prediction. Each pass goes over all the rows before the next
// begins, so that the processor can overlap the work of several rows.
#include <array>
#include <cmath>

#include "iim/rules/rule_set.hpp"
#include "numeric/exp_log.hpp"

namespace granulearn::iim {
namespace {

using namespace lanes;

static_assert(RuleSet::kBlock == 2 * kFloats);

/// Rows that share the loads of the parameters. With more, their sums would not fit in registers.
constexpr size_t kAbreast = 3;

/// Leaves the logarithm of each Gaussian in `weights`, for `kRows` rows at a time.
template <size_t kRows>
[[gnu::always_inline]] inline void match_rows(const RuleSet& set, size_t from, size_t to,
                                              Firing& firing) {
  const size_t rules = set.padded_size();
  const size_t width = set.inputs.size();
  const float* const parameters = set.parameters.data();
  const float* const log_weights = set.parameters.row(set.log_weight_row()).data();
  for (size_t r = 0; r < rules; r += kFloats) {
    const float* x = firing.inputs.data() + (from * width);
    float* logs = firing.weights.data() + (from * rules) + r;
    float* conclusions = firing.conclusions.data() + (from * rules) + r;
    for (size_t i = from; i < to;
         i += kRows, x += kRows * width, logs += kRows * rules, conclusions += kRows * rules) {
      std::array<Floats, kRows> log;
      std::array<Floats, kRows> sum;
      log.fill(load(log_weights + r));
      sum.fill(load(log_weights + rules + r));
      const float* at = parameters + r;
#pragma GCC unroll 1
      for (size_t j = 0; j < width; ++j, at += RuleSet::kParts * rules) {
        const Floats centre = load(at);
        const Floats sharpness = load(at + rules);
        const Floats slope = load(at + (2 * rules));
        for (size_t h = 0; h < kRows; ++h) {
          const Floats t = x[(h * width) + j] - centre;
          const Floats scaled = t * sharpness;
          log[h] -= scaled * scaled;
          sum[h] += t * slope;
        }
      }
      for (size_t h = 0; h < kRows; ++h) {
        store(logs + (h * rules), log[h]);
        store(conclusions + (h * rules), sum[h]);
      }
    }
  }
}

/// The same for all the rows, and leaves the largest logarithm of each in `shares`.
void match(const RuleSet& set, size_t rows, Firing& firing) {
  const size_t together = rows - (rows % kAbreast);
  match_rows<kAbreast>(set, 0, together, firing);
  match_rows<1>(set, together, rows, firing);
  const size_t rules = set.padded_size();
  const float* logs = firing.weights.data();
  float* const tops = firing.shares.data();
  for (size_t i = 0; i < rows; ++i, logs += rules) {
    Floats top = load(logs);
    for (size_t r = 0; r < rules; r += RuleSet::kBlock)
      top = greatest(top, greatest(load(logs + r), load(logs + r + kFloats)));
    tops[i] = greatest_lane(top)[0];
  }
}

/// Turns minus the squared distances into the logarithms of Eq. 3's memberships, up to a constant.
/// A row that sits on a centre belongs to it alone.
void to_memberships(const RuleSet& set, size_t rows, Firing& firing) {
  const float power = -1 / std::max(set.fuzzifier - 1, 1e-6F);
  const auto convert = [&](float& value) {
    value = power * static_cast<float>(std::log(1e-30 + std::abs(double{value})));
  };
  for (size_t i = 0; i < rows; ++i) {
    convert(firing.shares[i]);
    for (size_t r = 0; r < set.size(); ++r) convert(firing.weights[(i * set.padded_size()) + r]);
  }
}

/// From logarithms to weights, and on to each row's output.
void blend(const RuleSet& set, size_t rows, Firing& firing) {
  const size_t rules = set.padded_size();
  const bool shared = set.kind != Local::kRbf;
  float* weights = firing.weights.data();
  const float* conclusions = firing.conclusions.data();
  float* const shares = firing.shares.data();
  float* const outputs = firing.outputs.data();
  const Exponential decay;
  for (size_t i = 0; i < rows; ++i, weights += rules, conclusions += rules) {
    // Taking out the largest logarithm keeps a row that is far from every rule from being 0 / 0.
    const Floats top = splat(shared ? shares[i] : 0);
    Floats weight{};
    Floats sum{};
    for (size_t r = 0; r < rules; r += RuleSet::kBlock) {
      const Floats a = decay(load(weights + r) - top);
      const Floats b = decay(load(weights + r + kFloats) - top);
      store(weights + r, a);
      store(weights + r + kFloats, b);
      weight += a + b;
      sum += (a * load(conclusions + r)) + (b * load(conclusions + r + kFloats));
    }
    shares[i] = shared ? 1 / lane_sum(weight)[0] : 1;
    outputs[i] = lane_sum(sum)[0] * shares[i];
  }
}

}  // namespace

void fire(const RuleSet& set, const Grid<float>& features, std::span<const size_t> rows,
          Firing& firing) {
  firing.make_room(set, rows.size());
  float* gathered = firing.inputs.data();
  for (const size_t row : rows) {
    const float* const x = features.row(row).data();
    for (const size_t input : set.inputs) *gathered++ = x[input];
  }
  const size_t count = rows.size();
  match(set, count, firing);
  if (set.kind == Local::kLinguistic) to_memberships(set, count, firing);

  blend(set, count, firing);
}

void differentiate(const RuleSet& set, Firing& firing, std::span<const float> errors,
                   Grid<float>& gradient) {
  const size_t rules = set.padded_size();
  const size_t width = set.inputs.size();
  const size_t rows = errors.size();

  float* const pulls = firing.shares.data();
  float* const outputs = firing.outputs.data();
  for (size_t i = 0; i < rows; ++i) {
    pulls[i] *= errors[i];
    if (set.kind == Local::kRbf) outputs[i] = 0;
  }
  for (size_t r = 0; r < rules; r += RuleSet::kBlock) {
    // The derivatives by each rule's conclusion and by the logarithm of its Gaussian.
    float* const by_conclusion = firing.weights.data() + r;
    float* const by_log = firing.conclusions.data() + r;
    Floats offset[2] = {};
    Floats log_weight[2] = {};
    for (size_t i = 0; i < rows; ++i) {
      const Floats row_pull = splat(pulls[i]);
      const Floats output = splat(outputs[i]);
      for (size_t h = 0; h < 2; ++h) {
        const size_t k = (i * rules) + (h * kFloats);
        const Floats pull = load(by_conclusion + k) * row_pull;
        const Floats push = pull * (load(by_log + k) - output);
        store(by_conclusion + k, pull);
        store(by_log + k, push);
        offset[h] += pull;
        log_weight[h] += push;
      }
    }
    for (size_t h = 0; h < 2; ++h) {
      store(&gradient(set.offset_row(), r + (h * kFloats)), offset[h]);
      store(&gradient(set.log_weight_row(), r + (h * kFloats)), log_weight[h]);
    }
    for (size_t j = 0; j < width; ++j) {
      const size_t at = (RuleSet::row_of(RuleSet::kCentre, j) * rules) + r;
      const float* const own = set.parameters.data() + at;
      const Floats centre[] = {load(own), load(own + kFloats)};
      const float* x = firing.inputs.data() + j;
      Floats slope[2] = {};
      Floats first[2] = {};
      Floats second[2] = {};
#pragma GCC unroll 1
      for (size_t k = 0; k < rows * rules; k += rules, x += width) {
        for (size_t h = 0; h < 2; ++h) {
          const Floats t = *x - centre[h];
          const Floats moment = t * load(by_log + k + (h * kFloats));
          first[h] += moment;
          second[h] += moment * t;
          slope[h] += t * load(by_conclusion + k + (h * kFloats));
        }
      }
      for (size_t h = 0; h < 2; ++h) {
        float* const out = gradient.data() + at + (h * kFloats);
        const Floats sharpness = load(own + rules + (h * kFloats));
        const Floats own_slope = load(own + (2 * rules) + (h * kFloats));
        store(out, (2.0F * sharpness * sharpness * first[h]) - (own_slope * offset[h]));
        store(out + rules, -2.0F * sharpness * second[h]);
        store(out + (2 * rules), slope[h]);
      }
    }
  }
}

}  // namespace granulearn::iim
