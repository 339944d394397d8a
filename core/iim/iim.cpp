#include "iim/iim.hpp"

#include <cmath>

namespace granulearn::iim {

std::vector<Components> Iim::components(const Grid<double>& cells) const {
  std::vector<Components> out(cells.rows());
  for (size_t first = 0; first < out.size(); first += kChunkRows) {
    const size_t count = std::min(kChunkRows, out.size() - first);
    evaluate({cells.row(first).data(), count * cells.columns()},
             std::span(out).subspan(first, count));
  }
  return out;
}

Components Iim::components(std::span<const double> row) const {
  Components out;
  evaluate(row, {&out, 1});
  return out;
}

std::vector<double> Iim::predict(const Grid<double>& cells) const {
  const std::vector<Components> parts = components(cells);
  std::vector<double> out(parts.size());
  for (size_t i = 0; i < out.size(); ++i) out[i] = parts[i].global + parts[i].local;
  return out;
}

double Iim::predict_one(std::span<const double> row) const {
  const Components parts = components(row);
  return parts.global + parts.local;
}

std::vector<Vote> Iim::votes(std::span<const double> row) const {
  const double local = components(row).local;
  double sum = 0;
  std::vector<Vote> out;
  size_t largest = 0;
  for (size_t s = 0; s < learned_.sets.size(); ++s) {
    const RuleSet& set = learned_.sets[s];
    fire(set, encoded_, {{0}}, firing_);
    for (size_t r = 0; r < set.size(); ++r) {
      const double strength = firing_.strength(r);
      out.push_back({s, r, strength, learned_.target.scale * strength * firing_.conclusions[r]});
      sum += out.back().contribution;
      if (std::abs(out.back().contribution) > std::abs(out[largest].contribution))
        largest = out.size() - 1;
    }
  }
  // If the prediction was held in range, every rule gives way alike. Any other difference is from
  // summing in single precision.
  if (std::abs(sum) > std::abs(local) + (1e-4 * learned_.target.scale)) {
    for (Vote& vote : out) vote.contribution *= local / sum;
  } else if (!out.empty()) {
    out[largest].contribution += local - sum;
  }
  return out;
}

double Iim::margin(double coverage) const {
  const std::vector<double>& errors = learned_.held_out_errors;
  const double rank = std::ceil((coverage * static_cast<double>(errors.size() + 1)) - 1e-9);
  if (rank > static_cast<double>(errors.size()) || errors.empty()) return HUGE_VAL;
  return learned_.target.scale * errors[static_cast<size_t>(std::max(rank, 1.0)) - 1];
}

std::pair<double, double> Iim::fuzzy_reach(std::span<const double> row) const {
  const Contexts& contexts = learned_.contexts;
  double below = 0;
  double above = 0;
  for (const Vote& vote : votes(row)) {
    const size_t t = learned_.sets[vote.set].labels[vote.rule].context;
    below += learned_.target.scale * vote.strength * (contexts.mode(t) - contexts.lower(t));
    above += learned_.target.scale * vote.strength * (contexts.upper(t) - contexts.mode(t));
  }
  return {below, above};
}

void Iim::persist(Archive& archive) {
  auto& [options, features, target, polynomial, contexts, sets, errors] = learned_;
  persist_options(archive, options.fields());
  archive(features, target, polynomial, contexts, sets, errors);
  if (!archive.reading()) return;
  encoded_ = {};
  archive.require(target.kind == Feature::Kind::kValue);
  constexpr double kLargestWeight = 1e12;
  archive.require(std::abs(polynomial.constant) <= kLargestWeight);
  for (const Term& term : polynomial.terms) {
    archive.require(term.first < features.size() && std::abs(term.weight) <= kLargestWeight &&
                    (term.second == Term::kAlone || term.second < features.size()));
  }
  for (const RuleSet& set : sets) {
    archive.require(set.kind == options.local);
    for (const size_t input : set.inputs) archive.require(input < features.size());
    for (const RuleSet::Label& label : set.labels) archive.require(label.context < contexts.size());
  }
  for (const double error : errors) archive.require(error >= 0);
}

}  // namespace granulearn::iim
