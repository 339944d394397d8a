#include "iim/rules/descent.hpp"

#include <array>
#include <cassert>

#include "iim/tuning.hpp"

namespace granulearn::iim {

using namespace lanes;
using namespace tuning;

Descent::Descent(std::span<RuleSet> sets)
    : sets_(sets), states_(sets.size()), adam_(kFirstDecay, kSecondDecay) {
  for (size_t s = 0; s < sets.size(); ++s) {
    State& state = states_[s];
    state.gradient = state.first = state.second =
        Grid<float>(sets[s].parameters.rows(), sets[s].padded_size());
  }
}

void Descent::step(const Objective& objective, std::span<const size_t> rows,
                   const StepSizes& sizes) {
  assert(rows.size() <= kMostRows);
  std::array<float, kMostRows> errors{};
  for (size_t s = 0; s < sets_.size(); ++s) {
    fire(sets_[s], *objective.x, rows, states_[s].firing);
    for (size_t i = 0; i < rows.size(); ++i) errors[i] += states_[s].firing.outputs[i];
  }
  for (size_t i = 0; i < rows.size(); ++i) errors[i] = -objective.error(rows[i], errors[i]);
  adam_.next_step();
  for (size_t s = 0; s < sets_.size(); ++s) {
    differentiate(sets_[s], states_[s].firing, std::span(errors).first(rows.size()),
                  states_[s].gradient);
    update(sets_[s], states_[s], sizes);
  }
}

void Descent::update(RuleSet& set, State& state, const StepSizes& sizes) const {
  const size_t rules = set.padded_size();
  float* const values = set.parameters.data();
  const float* const gradient = state.gradient.data();
  float* const first = state.first.data();
  float* const second = state.second.data();
  const Floats tiny = hoisted(5e-11F);
  const Adam adam = adam_;
  const auto moved = [&](size_t k, Floats size) {
    Floats m = load(first + k);
    Floats v = load(second + k);
    const Floats direction = adam.direction(load(gradient + k), m, v);
    // Adding and taking away a little flushes what would otherwise decay into subnormal numbers.
    store(first + k, (m + tiny) - tiny);
    store(second + k, v + tiny);
    return load(values + k) - (size * direction);
  };
  const Floats premise = splat(sizes.premises);
  const Floats conclusion = splat(sizes.conclusions);
  const Floats slope = set.kind == Local::kAnfn ? conclusion : Floats{};
  for (size_t r = 0; r < rules; r += kFloats) {
    size_t k = r;
    for (size_t j = 0; j < set.inputs.size(); ++j, k += RuleSet::kParts * rules) {
      const Floats sharpness = load(values + k + rules);
      store(values + k, moved(k, premise / greatest(sharpness, splat(1))));
      // Sharpness moves by a share of itself: rules range from wider than the data to very narrow.
      const Floats sharper = moved(k + rules, premise * kSharpnessStep * (sharpness + 0.3F));
      store(values + k + rules, least(greatest(sharper, -sharper), splat(kSharpest)));
      store(values + k + (2 * rules), (1 - sizes.shrink) * moved(k + (2 * rules), slope));
    }
    // A receptive field has its height in its weight.
    if (set.kind == Local::kAnfn) store(values + k, moved(k, premise));
    store(values + k + rules, moved(k + rules, conclusion));
  }
}

void Descent::blend_into(std::span<RuleSet> average, float share) const {
  for (size_t s = 0; s < sets_.size(); ++s) {
    const float* const from = sets_[s].parameters.data();
    float* const to = average[s].parameters.data();
    const size_t size = sets_[s].parameters.rows() * sets_[s].padded_size();
    for (size_t k = 0; k < size; k += kFloats) {
      store(to + k, load(to + k) + (share * (load(from + k) - load(to + k))));
    }
  }
}

}  // namespace granulearn::iim
