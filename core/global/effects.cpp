#include "global/effects.hpp"

#include <cassert>
#include <cmath>

#include "numeric/statistics.hpp"

namespace granulearn::global {
namespace {

/// The square root of the summed variances of a table's columns.
double spread_of(const Table& table, std::span<const double> shares) {
  const double total = sum(shares);
  double variance = 0;
  for (size_t k = 0; k < table.width() && total > 0; ++k) {
    double mean = 0;
    for (size_t i = 0; i < shares.size(); ++i) mean += shares[i] / total * table.row(i)[k];
    for (size_t i = 0; i < shares.size(); ++i) {
      variance += shares[i] / total * (table.row(i)[k] - mean) * (table.row(i)[k] - mean);
    }
  }
  return std::sqrt(variance);
}

}  // namespace

void add_margin(const Additive& model, const Pair& pair, bool holds_first, size_t band,
                float factor, float* sums) {
  const size_t across = model.curves[pair.second].band_count();
  const std::vector<float>& shares =
      model.curves[holds_first ? pair.second : pair.first].band_shares;
  for (size_t other = 0; other < shares.size(); ++other) {
    const float* cell =
        pair.weights.row(holds_first ? (band * across) + other : (other * across) + band);
    for (size_t k = 0; k < model.outputs(); ++k) sums[k] += factor * shares[other] * cell[k];
  }
}

// The Shapley value of a in a pair t of mean 0 is (E t(a, B) + t(a, b) - E t(A, b)) / 2.
Grid<double> effects(const Additive& model, Row row, Workspace& workspace) {
  assert(model.fits(row.size()));
  Grid<double> found(row.size(), model.outputs());
  std::vector<float>& sums = workspace.sums;
  const auto credit = [&](size_t column, const float* weights, double factor) {
    for (size_t k = 0; k < model.outputs(); ++k)
      found(column, k) += factor * model.scale * weights[k];
  };
  workspace.bins.clear();
  for (const Curve& curve : model.curves) {
    workspace.bins.push_back(curve.bin(curve.cell(row)));
    credit(curve.column, curve.weights.row(workspace.bins.back()), 1);
  }
  for (const Pair& pair : model.pairs) {
    const Curve& first = model.curves[pair.first];
    const Curve& second = model.curves[pair.second];
    const size_t a = first.bands[workspace.bins[pair.first]];
    const size_t b = second.bands[workspace.bins[pair.second]];
    sums.assign(model.width(), 0);
    add_margin(model, pair, true, a, 1, sums.data());
    add_margin(model, pair, false, b, -1, sums.data());
    credit(first.column, sums.data(), 0.5);
    credit(second.column, sums.data(), -0.5);
    for (const size_t column : {first.column, second.column}) {
      credit(column, pair.weights.row((a * second.band_count()) + b), 0.5);
    }
  }
  for (const Words& term : model.words) {
    sums.assign(model.width(), 0);
    term.bag(term.text(row), workspace.text).add_score(term.weights, sums.data());
    credit(term.column, sums.data(), 1);
    credit(term.column, term.typical.data(), -1);
  }
  return found;
}

Table main_effect(const Additive& model, size_t curve) {
  const Curve& own = model.curves[curve];
  Table margins(own.band_count(), model.width());
  for (const Pair& pair : model.pairs) {
    if (pair.first != curve && pair.second != curve) continue;
    for (size_t band = 0; band < own.band_count(); ++band) {
      add_margin(model, pair, pair.first == curve, band, 1, margins.row(band));
    }
  }
  Table effect = own.weights;
  for (size_t bin = 0; bin < own.bands.size(); ++bin) {
    effect.add_to_row(bin, margins.row(own.bands[bin]));
  }
  return effect;
}

Table interaction(const Additive& model, const Pair& pair) {
  const size_t across = model.curves[pair.second].band_count();
  Table rest = pair.weights;
  for (size_t cell = 0; cell < rest.rows(); ++cell) {
    add_margin(model, pair, true, cell / across, -1, rest.row(cell));
    add_margin(model, pair, false, cell % across, -1, rest.row(cell));
  }
  return rest;
}

double strength(const Curve& curve, const Table& main_effect) {
  return spread_of(main_effect, std::vector<double>(curve.counts.begin(), curve.counts.end()));
}

double strength(const Additive& model, const Pair& pair, const Table& interaction) {
  std::vector<double> shares;
  for (const float first : model.curves[pair.first].band_shares) {
    for (const float second : model.curves[pair.second].band_shares)
      shares.push_back(first * second);
  }
  return spread_of(interaction, shares);
}

std::vector<double> relevance(const Additive& model, size_t columns) {
  std::vector<double> variances(columns);
  for (size_t c = 0; c < model.curves.size(); ++c) {
    const double spread = strength(model.curves[c], main_effect(model, c));
    variances[model.curves[c].column] += spread * spread;
  }
  for (const Pair& pair : model.pairs) {
    const double spread = strength(model, pair, interaction(model, pair));
    for (const size_t c : {pair.first, pair.second}) {
      variances[model.curves[c].column] += spread * spread / 2;
    }
  }
  for (double& variance : variances) variance = std::abs(model.scale) * std::sqrt(variance);
  return variances;
}

Grid<double> word_effects(const Additive& model, const Words& term, std::string_view text,
                          Workspace& workspace) {
  const Bag bag = term.bag(text, workspace.text);
  Grid<double> found(workspace.text.tokenizer.word_count(), model.outputs());
  for (const Token& token : workspace.text.distinct) {
    const std::int32_t known = term.tokens.find(key_of(token.hash));
    if (known == kNoCode) continue;
    const size_t first = token.word - (token.kind == Token::Kind::kPair ? 1 : 0);
    const size_t end = token.kind == Token::Kind::kWhole ? found.rows() : token.word + 1;
    const double factor =
        model.scale * bag.norms[part_of(token)] / static_cast<double>(end - first);
    for (size_t word = first; word < end; ++word) {
      for (size_t k = 0; k < model.outputs(); ++k)
        found(word, k) += factor * term.weights.row(known)[k];
    }
  }
  return found;
}

}  // namespace granulearn::global
