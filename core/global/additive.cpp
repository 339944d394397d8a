#include "global/additive.hpp"

#include <cassert>
#include <cmath>

#include "global/inner_loops.hpp"

namespace granulearn::global {
namespace {

void add_words(const Additive& model, Row row, Workspace& workspace) {
  for (const Words& term : model.words) {
    term.bag(term.text(row), workspace.text).add_score(term.weights, workspace.sums.data());
    for (size_t k = 0; k < model.outputs(); ++k) workspace.sums[k] -= term.typical[k];
  }
}

}  // namespace

void Additive::score(Row row, std::span<double> scores, Workspace& workspace) const {
  assert(scores.size() == outputs());
  workspace.bins.resize(curves.size());
  workspace.sums.assign(width(), 0);
  add_curves_and_pairs(curves, pairs, row, workspace.bins.data(), workspace.sums.data());
  add_words(*this, row, workspace);
  for (size_t k = 0; k < scores.size(); ++k) scores[k] = intercept[k] + (scale * workspace.sums[k]);
}

void Additive::score_words(Row row, std::span<double> scores, Workspace& workspace) const {
  assert(scores.size() == outputs());
  workspace.sums.assign(width(), 0);
  add_words(*this, row, workspace);
  for (size_t k = 0; k < scores.size(); ++k) scores[k] = scale * workspace.sums[k];
}

void Additive::multiply(double factor) {
  scale *= factor;
  for (double& score : intercept) score *= factor;
}

bool Additive::fits(size_t columns) const {
  const auto within = [&](const auto& term) { return term.column < columns; };
  return std::ranges::all_of(curves, within) && std::ranges::all_of(words, within);
}

void Additive::persist(Archive& archive) {
  archive(intercept, scale, curves, pairs, words);
  archive.require(std::isfinite(scale));
  for (const double score : intercept) archive.require(std::isfinite(score));
  for (const Curve& curve : curves) archive.require(curve.weights.width() == width());
  for (const Words& term : words) archive.require(term.weights.width() == width());
  for (const Pair& pair : pairs) {
    archive.require(pair.first < curves.size() && pair.second < curves.size());
    const Curve& first = curves[pair.first];
    const Curve& second = curves[pair.second];
    archive.require(!first.bands.empty() && !second.bands.empty());
    archive.require(pair.weights.width() == width() &&
                    pair.weights.rows() == std::uint64_t{first.band_count()} * second.band_count());
  }
}

}  // namespace granulearn::global
