// The inner loops of training and prediction. Each pass goes over all the rows before the next
// begins, so that the processor can overlap the work of several rows.
#include <cmath>

#include "iim/lanes.hpp"
#include "iim/rule_set.hpp"

namespace granulearn::iim {
namespace {

static_assert(RuleSet::kBlock == 2 * kLanes);

/// Leaves the logarithm of each Gaussian in `strengths`.
void match(const RuleSet& set, size_t rows, Firing& firing) {
  const size_t rules = set.padded_size();
  const size_t width = set.inputs.size();
  const float* const parameters = set.parameters.data();
  const float* const log_weights = set.parameters.row(set.log_weight_row()).data();
  const float* x = firing.inputs.data();
  float* logs = firing.strengths.data();
  float* conclusions = firing.conclusions.data();
  for (size_t i = 0; i < rows; ++i, x += width, logs += rules, conclusions += rules) {
    for (size_t r = 0; r < rules; r += RuleSet::kBlock) {
      Lanes log[] = {load(log_weights + r), load(log_weights + r + kLanes)};
      Lanes sum[] = {load(log_weights + rules + r), load(log_weights + rules + r + kLanes)};
      const float* at = parameters + r;
#pragma GCC unroll 1
      for (size_t j = 0; j < width; ++j, at += RuleSet::kParts * rules) {
        for (size_t h = 0; h < 2; ++h) {
          const Lanes t = x[j] - load(at + (h * kLanes));
          const Lanes scaled = t * load(at + rules + (h * kLanes));
          log[h] -= scaled * scaled;
          sum[h] += t * load(at + (2 * rules) + (h * kLanes));
        }
      }
      for (size_t h = 0; h < 2; ++h) {
        store(logs + r + (h * kLanes), log[h]);
        store(conclusions + r + (h * kLanes), sum[h]);
      }
    }
  }
}

/// Turns minus the squared distances into the logarithms of Eq. 3's memberships, up to a constant.
/// A row that sits on a centre belongs to it alone.
void to_memberships(const RuleSet& set, size_t rows, Firing& firing) {
  const float power = -1 / std::max(set.fuzzifier - 1, 1e-6F);
  for (size_t i = 0; i < rows; ++i) {
    for (float& value : std::span(firing.strengths).subspan(i * set.padded_size(), set.size())) {
      value = power * static_cast<float>(std::log(1e-30 - static_cast<double>(value)));
    }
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

  const size_t rules = set.padded_size();
  const bool shared = set.kind != Local::kRbf;
  float* const strengths = firing.strengths.data();
  const float* const conclusions = firing.conclusions.data();
  float* const outputs = firing.outputs.data();
  // Taking out the largest logarithm keeps a row that is far from every rule from becoming 0 / 0.
  for (size_t i = 0; i < count && shared; ++i) {
    float* const logs = strengths + (i * rules);
    Lanes top = load(logs);
    for (size_t r = kLanes; r < rules; r += kLanes) top = larger(top, load(logs + r));
    top = largest(top);
    for (size_t r = 0; r < rules; r += kLanes) store(logs + r, load(logs + r) - top);
  }
  for (size_t k = 0; k < count * rules; k += kLanes)
    store(strengths + k, decay(load(strengths + k)));
  for (size_t i = 0; i < count; ++i) {
    const size_t end = (i + 1) * rules;
    Lanes weight{};
    Lanes sum{};
    for (size_t k = i * rules; k < end; k += kLanes) {
      weight += load(strengths + k);
      sum += load(strengths + k) * load(conclusions + k);
    }
    const Lanes share = shared ? 1.0F / total(weight) : splat(1);
    for (size_t k = i * rules; k < end; k += kLanes)
      store(strengths + k, load(strengths + k) * share);
    outputs[i] = (total(sum) * share)[0];
  }
}

void differentiate(const RuleSet& set, Firing& firing, std::span<const float> errors,
                   Grid<float>& gradient) {
  const size_t rules = set.padded_size();
  const size_t width = set.inputs.size();
  const size_t rows = errors.size();
  const float shared = set.kind == Local::kRbf ? 0 : 1;
  const float* const outputs = firing.outputs.data();
  for (size_t r = 0; r < rules; r += RuleSet::kBlock) {
    // The derivatives by each rule's conclusion and by the logarithm of its Gaussian.
    float* const by_conclusion = firing.strengths.data() + r;
    float* const by_log = firing.conclusions.data() + r;
    Lanes offset[2] = {};
    Lanes log_weight[2] = {};
    for (size_t i = 0; i < rows; ++i) {
      for (size_t h = 0; h < 2; ++h) {
        const size_t k = (i * rules) + (h * kLanes);
        const Lanes pull = load(by_conclusion + k) * errors[i];
        const Lanes push = pull * (load(by_log + k) - (shared * outputs[i]));
        store(by_conclusion + k, pull);
        store(by_log + k, push);
        offset[h] += pull;
        log_weight[h] += push;
      }
    }
    for (size_t h = 0; h < 2; ++h) {
      store(&gradient(set.offset_row(), r + (h * kLanes)), offset[h]);
      store(&gradient(set.log_weight_row(), r + (h * kLanes)), log_weight[h]);
    }
    for (size_t j = 0; j < width; ++j) {
      const size_t at = (RuleSet::row_of(RuleSet::kCentre, j) * rules) + r;
      const float* const own = set.parameters.data() + at;
      const Lanes centre[] = {load(own), load(own + kLanes)};
      const float* x = firing.inputs.data() + j;
      Lanes slope[2] = {};
      Lanes first[2] = {};
      Lanes second[2] = {};
#pragma GCC unroll 1
      for (size_t k = 0; k < rows * rules; k += rules, x += width) {
        for (size_t h = 0; h < 2; ++h) {
          const Lanes t = *x - centre[h];
          const Lanes moment = t * load(by_log + k + (h * kLanes));
          first[h] += moment;
          second[h] += moment * t;
          slope[h] += t * load(by_conclusion + k + (h * kLanes));
        }
      }
      for (size_t h = 0; h < 2; ++h) {
        float* const out = gradient.data() + at + (h * kLanes);
        const Lanes sharpness = load(own + rules + (h * kLanes));
        const Lanes own_slope = load(own + (2 * rules) + (h * kLanes));
        store(out, (2.0F * sharpness * sharpness * first[h]) - (own_slope * offset[h]));
        store(out + rules, -2.0F * sharpness * second[h]);
        store(out + (2 * rules), slope[h]);
      }
    }
  }
}

}  // namespace granulearn::iim
