#include "prep/population/population.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/bins.hpp"

namespace granulearn {
namespace {

/// A bin is taken to be as wide as the way to its nearer neighbour, which leaves gaps empty.
double within_bin(const Population::Column& column, size_t bin, Random& random) {
  const std::vector<double>& values = column.values;
  const double below = bin > 0 ? values[bin] - values[bin - 1] : HUGE_VAL;
  const double above = bin + 1 < values.size() ? values[bin + 1] - values[bin] : HUGE_VAL;
  const double cell = values[bin] + ((random.uniform() - 0.5) * std::min(below, above));
  if (!std::isfinite(cell)) return values[bin];
  const double held = std::min(std::max(cell, column.range.low), column.range.high);
  return column.grain > 0 ? std::round(held / column.grain) * column.grain : held;
}

double draw_text(const Population::Column& column, const Bytes& words, Strings& texts,
                 Random& random) {
  std::string text;
  for (size_t left = (words.size() + random.below(Population::kSlots)) / Population::kSlots;
       left > 0; --left) {
    text.append(column.words[words[random.below(words.size())]]).append(" ");
  }
  if (text.empty()) return kMissing;
  texts.push_back(text);
  return static_cast<double>(texts.size() - 1);
}

}  // namespace

void SyntheticRows::append_to(std::vector<WeightedRow>& rows) const {
  for (size_t i = 0; i < weights.size(); ++i) {
    rows.push_back({inputs.row(i), targets[i], weights[i]});
  }
}

size_t Population::Column::bin(double cell) const {
  if (std::isnan(cell) || values.empty()) return values.size();
  const size_t above = std::min(bin_of(values, cell), values.size() - 1);
  if (values[above] == cell) return above;
  if (kind == InputKind::kCategory) return values[0] == kUnseen ? 0 : values.size();
  return above > 0 && cell - values[above - 1] < values[above] - cell ? above - 1 : above;
}

double Population::rows() const {
  double sum = 0;
  for (const Group& group : groups) sum += group.rows;
  return sum;
}

SyntheticRows Population::draw(size_t count, bool smooth, Random& random) const {
  // A class gets rows in proportion to the square root of its size.
  std::vector<double> shares;
  double all = 0;
  for (const Group& group : groups) {
    double kin = 0;
    for (const Group& other : groups) {
      if (!has_classes || other.target == group.target) kin += other.rows;
    }
    all += shares.emplace_back(group.rows / std::sqrt(kin));
  }
  SyntheticRows out;
  std::vector<const Group*> sources;
  for (size_t g = 0; g < groups.size(); ++g) {
    const double some = std::max(std::round(static_cast<double>(count) * shares[g] / all), 1.0);
    for (auto left = static_cast<size_t>(some); left > 0; --left) {
      sources.push_back(&groups[g]);
      out.targets.push_back(groups[g].target);
      out.weights.push_back(groups[g].rows / some);
    }
  }
  out.inputs.cells = {sources.size(), columns.size(), kMissing};
  for (size_t j = 0; j < columns.size(); ++j) {
    const Column& column = columns[j];
    out.inputs.kinds.push_back(column.kind);
    for (size_t i = 0; i < sources.size(); ++i) {
      const Bytes& histogram = sources[i]->histograms[j];
      double& cell = out.inputs.cells(i, j);
      if (column.kind == InputKind::kText) {
        cell = draw_text(column, histogram, out.inputs.texts, random);
      } else if (const size_t bin = histogram[random.below(kSlots)]; bin < column.values.size()) {
        cell =
            smooth && column.exact[bin] == 0 ? within_bin(column, bin, random) : column.values[bin];
      }
    }
  }
  return out;
}

void Population::Column::persist(Archive& archive) {
  archive(kind, values, exact, grain, range, missing, words);
  archive.require(kind <= InputKind::kText && exact.size() == values.size() &&
                  values.size() < UINT8_MAX && grain >= 0 && grain <= kDay);
  for (size_t bin = 0; bin < values.size(); ++bin) {
    archive.require(std::isfinite(values[bin]) &&
                    (kind != InputKind::kCategory || (exact[bin] != 0 && values[bin] >= kUnseen)));
  }
}

void Population::persist(Archive& archive) {
  archive(columns, groups, has_classes);
  for (const Group& group : groups) {
    archive.require(group.histograms.size() == columns.size() && group.rows >= 1e-9 &&
                    group.rows < 1e18 && std::isfinite(group.target));
    for (size_t j = 0; j < columns.size(); ++j) {
      const bool text = columns[j].kind == InputKind::kText;
      const size_t end = text ? columns[j].words.size() : columns[j].values.size() + 1;
      archive.require(text || group.histograms[j].size() == kSlots);
      for (const size_t bin : group.histograms[j]) archive.require(bin < end);
    }
  }
}

}  // namespace granulearn
