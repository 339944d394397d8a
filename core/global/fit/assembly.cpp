#include "global/fit/assembly.hpp"

#include "global/effects.hpp"
#include "global/tuning.hpp"

namespace granulearn::global {
namespace {

/// The mean of a table's rows, of which the i-th stands for `counts[i]` training rows.
std::vector<float> mean_row(const Table& table, std::span<const float> counts) {
  std::vector<double> sums(table.width());
  double total = 0;
  for (size_t i = 0; i < counts.size(); ++i) {
    total += counts[i];
    for (size_t k = 0; k < sums.size(); ++k) sums[k] += counts[i] * table.row(i)[k];
  }
  std::vector<float> means;
  means.reserve(sums.size());
  for (const double sum : sums) means.push_back(static_cast<float>(total > 0 ? sum / total : 0));
  return means;
}

/// Moves a term's mean to the intercept.
void centre(Table& table, std::span<const float> counts, Additive& model) {
  const std::vector<float> means = mean_row(table, counts);
  for (size_t i = 0; i < table.rows(); ++i) table.add_to_row(i, means.data(), -1);
  for (size_t k = 0; k < model.outputs(); ++k) model.intercept[k] += means[k];
}

/// A band that no training row was in, such as that of missing cells, gets the mean of the others.
void fill_empty_bands(const Additive& model, Pair& pair) {
  const std::vector<float>& first = model.curves[pair.first].band_shares;
  const std::vector<float>& second = model.curves[pair.second].band_shares;
  for (const bool holds_first : {false, true}) {
    for (size_t cell = 0; cell < pair.weights.rows(); ++cell) {
      const size_t a = cell / second.size();
      const size_t b = cell % second.size();
      if ((holds_first ? second[b] : first[a]) > 0) continue;
      std::vector<float> mean(model.width());
      add_margin(model, pair, holds_first, holds_first ? a : b, 1, mean.data());
      std::ranges::copy(mean, pair.weights.row(cell));
    }
  }
}

void add_pair(Additive& model, const Fold& fold, Pair pair) {
  const size_t across = model.curves[pair.second].band_count();
  std::vector<std::uint32_t> cells(fold.residuals.rows);
  cross(fold.bands[pair.first].data(), fold.bands[pair.second].data(), across, cells);
  std::vector<float> counts(pair.weights.rows());
  for (const std::uint32_t cell : cells) ++counts[cell];
  centre(pair.weights, counts, model);
  fill_empty_bands(model, pair);
  for (Pair& known : model.pairs) {
    if (known.first == pair.first && known.second == pair.second)
      return known.weights.add(pair.weights);
  }
  model.pairs.push_back(std::move(pair));
}

}  // namespace

Additive blank_model(const Fold& fold) {
  Additive model{.intercept = std::vector<double>(fold.residuals.outputs),
                 .curves = fold.binned.curves};
  for (const Corpus& corpus : fold.corpora) model.words.push_back(corpus.words);
  return model;
}

void add_fold(Additive& model, const Fold& fold) {
  const Weights& weights = fold.weights;
  for (size_t k = 0; k < model.outputs(); ++k) model.intercept[k] += weights.intercept[k];
  for (size_t c = 0; c < model.curves.size(); ++c) {
    Curve& curve = model.curves[c];
    Table table = weights.curves[c];
    centre(table, curve.counts, model);
    for (size_t bin = 0; bin < curve.bins(); ++bin) {
      if (curve.counts[bin] > 0) curve.weights.add_to_row(bin, table.row(bin));
    }
  }
  for (const Candidate& candidate : weights.candidates) {
    if (candidate.pair.weights.rows() > 0) add_pair(model, fold, candidate.pair);
  }
  for (size_t t = 0; t < model.words.size(); ++t) {
    Words& term = model.words[t];
    term.weights.add(weights.words[t].weights);
    const std::vector<float> means =
        mean_row(weights.words[t].scores, std::vector<float>(fold.residuals.rows, 1));
    for (size_t k = 0; k < model.outputs(); ++k) {
      term.typical[k] += means[k];
      model.intercept[k] += means[k];
    }
  }
}

void compact(Additive& model, float step) {
  for (Words& term : model.words) {
    term.weights.round_to(step * kWordStep);
    if (!term.weights.is_zero()) continue;
    // The column stays, as later rows may teach its words.
    term = {.column = term.column,
            .rows = term.rows,
            .weights = Table(0, model.width()),
            .typical = term.typical};
  }
  std::vector<std::uint8_t> paired(model.curves.size());
  for (Pair& pair : model.pairs) {
    pair.weights.round_to(step);
    paired[pair.first] = paired[pair.second] = 1;
  }
  std::vector<size_t> places;
  std::vector<Curve> kept;
  for (size_t c = 0; c < model.curves.size(); ++c) {
    Curve& curve = model.curves[c];
    curve.weights.round_to(step);
    places.push_back(kept.size());
    if (paired[c] == 0) {
      if (curve.weights.is_zero()) continue;
      curve.bands = {};
      curve.band_shares = {};
    }
    kept.push_back(std::move(curve));
  }
  model.curves = std::move(kept);
  for (Pair& pair : model.pairs) {
    pair.first = places[pair.first];
    pair.second = places[pair.second];
  }
}

}  // namespace granulearn::global
