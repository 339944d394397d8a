#include "iim/descent.hpp"

#include <array>
#include <cmath>

#include "iim/lanes.hpp"

namespace granulearn::iim {
namespace {

constexpr float kFirstMemory = 0.9F;
constexpr float kSecondMemory = 0.98F;
/// Sharpness moves by a share of itself, since rules range from wider than the data to very narrow.
constexpr float kSharpnessPace = 1.5F;
constexpr float kSharpest = 1e4F;

}  // namespace

Descent::Descent(std::span<RuleSet> sets) : sets_(sets), states_(sets.size()) {
  for (size_t s = 0; s < sets.size(); ++s) {
    State& state = states_[s];
    state.gradient = state.first = state.second =
        Grid<float>(sets[s].parameters.rows(), sets[s].padded_size());
  }
}

void Descent::step(const Grid<float>& x, std::span<const float> wanted,
                   std::span<const size_t> rows, const Pace& pace) {
  std::array<float, kMostRows> errors;
  for (size_t i = 0; i < rows.size(); ++i) errors[i] = -wanted[rows[i]];
  for (size_t s = 0; s < sets_.size(); ++s) {
    fire(sets_[s], x, rows, states_[s].firing);
    for (size_t i = 0; i < rows.size(); ++i) errors[i] += states_[s].firing.outputs[i];
  }
  first_count_ = (kFirstMemory * first_count_) + 1;
  second_count_ = (kSecondMemory * second_count_) + 1;
  for (size_t s = 0; s < sets_.size(); ++s) {
    differentiate(sets_[s], states_[s].firing, std::span(errors).first(rows.size()),
                  states_[s].gradient);
    update(sets_[s], states_[s], pace);
  }
}

void Descent::update(RuleSet& set, State& state, const Pace& pace) const {
  const size_t rules = set.padded_size();
  float* const values = set.parameters.data();
  const float* const gradient = state.gradient.data();
  float* const first = state.first.data();
  float* const second = state.second.data();
  const Lanes first_memory = hoisted(kFirstMemory);
  const Lanes second_memory = hoisted(kSecondMemory);
  const Lanes tiny = hoisted(5e-11F);
  const auto moved = [&](size_t k, Lanes size) {
    const Lanes g = load(gradient + k);
    // Adding and taking away a little flushes what would otherwise decay into subnormal numbers.
    const Lanes m = ((first_memory * load(first + k)) + g + tiny) - tiny;
    const Lanes v = (second_memory * load(second + k)) + (g * g) + tiny;
    store(first + k, m);
    store(second + k, v);
    return load(values + k) - (size * m / root(v));
  };
  const float unbias = std::sqrt(second_count_) / first_count_;
  const Lanes premise = splat(unbias * pace.premises);
  const Lanes conclusion = splat(unbias * pace.conclusions);
  const Lanes slope = set.kind == Local::kAnfn ? conclusion : Lanes{};
  for (size_t r = 0; r < rules; r += kLanes) {
    size_t k = r;
    for (size_t j = 0; j < set.inputs.size(); ++j, k += RuleSet::kParts * rules) {
      const Lanes sharpness = load(values + k + rules);
      store(values + k, moved(k, premise / larger(sharpness, splat(1))));
      const Lanes sharper = moved(k + rules, premise * kSharpnessPace * (sharpness + 0.3F));
      store(values + k + rules, smaller(larger(sharper, -sharper), splat(kSharpest)));
      store(values + k + (2 * rules), (1 - pace.shrink) * moved(k + (2 * rules), slope));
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
    for (size_t k = 0; k < size; k += kLanes) {
      store(to + k, load(to + k) + (share * (load(from + k) - load(to + k))));
    }
  }
}

}  // namespace granulearn::iim
