#include "eval/inspection/importance.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"
#include "eval/scores/metrics.hpp"
#include "numeric/statistics.hpp"
#include "prep/stratified_sample.hpp"

namespace granulearn {
namespace {

using Loss = ImportanceOptions::Loss;

/// Sampled rows, whose loss is measured with some of their cells exchanged for other rows'.
class Experiment {
 public:
  /// A stratified sample, so that a rare class is seen. Weights restore the classes' shares.
  Experiment(const Model& model, const Inputs& inputs, std::span<const double> targets, size_t rows,
             const ImportanceOptions& options)
      : model_(model),
        inputs_(inputs),
        targets_(targets),
        classifies_(!model.schema().classes().empty()),
        loss_(options.loss),
        seed_(options.sample.seed),
        unit_(classifies_ ? 1 : unit_of(targets)),
        rows_(stratified_sample(targets, classifies_, rows, Random(seed_))),
        changed_{.kinds = inputs.kinds, .texts = inputs.texts} {
    if (rows_.empty()) fail(Code::kTooFewRows, {"No row has a target value to compare with."});
    const auto stratum = [&](size_t row) { return stratum_of(targets[row], classifies_); };
    std::vector<double> all(model.schema().classes().size() + 1);
    std::vector<double> sampled = all;
    for (size_t row = 0; row < targets.size(); ++row) {
      if (!std::isnan(targets[row])) all[stratum(row)] += 1;
    }
    for (const size_t row : rows_) sampled[stratum(row)] += 1;
    for (const size_t row : rows_) weights_.push_back(all[stratum(row)] / sampled[stratum(row)]);
    const double total = sum(weights_);
    for (double& weight : weights_) weight /= total;
    changed_.cells = inputs.cells.take(rows_);
    intact_ = losses(indices(rows_.size()));
  }

  [[nodiscard]] size_t rows() const { return rows_.size(); }

  /// The rows that give the sample their cells in one repeat. They are not stratified.
  [[nodiscard]] std::vector<size_t> donors(size_t repeat) const {
    return Random(seed_, 1 + repeat).sample(inputs_.rows(), rows_.size());
  }

  /// The loss that each of the first rows gains when it is given its donor's `features`.
  std::vector<double> gains(std::span<const size_t> features, std::span<const size_t> donors) {
    std::vector<size_t> places;  // Only a row that changes is predicted again.
    std::vector<size_t> rows;
    for (size_t i = 0; i < donors.size(); ++i) {
      const auto differs = [&](size_t j) {
        return inputs_.cells(rows_[i], j) != inputs_.cells(donors[i], j);
      };
      if (std::ranges::none_of(features, differs)) continue;
      places.push_back(i);
      rows.push_back(rows_[i]);
    }
    changed_.cells = inputs_.cells.take(rows);
    for (size_t k = 0; k < places.size(); ++k) {
      for (const size_t j : features) changed_.cells(k, j) = inputs_.cells(donors[places[k]], j);
    }
    const std::vector<double> after = losses(places);
    std::vector<double> out(donors.size());
    for (size_t k = 0; k < places.size(); ++k) out[places[k]] = after[k] - intact_[places[k]];
    return out;
  }

  /// From the gains of every row, a grid row for each repeat.
  [[nodiscard]] Importance summary(const Grid<double>& gains) const {
    const auto repeats = static_cast<double>(gains.rows());
    std::vector<double> by_repeat(gains.rows());
    std::vector<double> by_row(rows());
    for (size_t repeat = 0; repeat < gains.rows(); ++repeat) {
      by_repeat[repeat] = weighted_mean(gains.row(repeat));
      for (size_t i = 0; i < rows(); ++i) by_row[i] += gains(repeat, i) / repeats;
    }
    const double gain = mean(by_repeat);
    // The variance of a weighted mean: sum w_i^2 (gain_i - gain)^2.
    double variance = 0;
    for (size_t i = 0; i < rows(); ++i) variance += square(weights_[i] * (by_row[i] - gain));
    for (double& repeat : by_repeat) repeat = square(repeat - gain);
    double scale = unit_;
    if (!classifies_ && loss_ == Loss::kDefault) {
      // From squared error to its root: sqrt(a + d) - sqrt(a) = d / (sqrt(a + d) + sqrt(a)).
      const double before = weighted_mean(intact_);
      const double roots = std::sqrt(std::max(before + gain, 0.0)) + std::sqrt(before);
      scale = roots > 0 ? unit_ / roots : 0;
    }
    constexpr double kNormal975 = 1.96;
    return {.importance = scale * gain,
            .deviation = scale * std::sqrt(mean(by_repeat)),
            .margin = scale * kNormal975 * std::sqrt(variance),
            .measured = true};
  }

 private:
  static double square(double x) { return x * x; }

  [[nodiscard]] double weighted_mean(std::span<const double> values) const {
    double all = 0;
    for (size_t i = 0; i < values.size(); ++i) all += weights_[i] * values[i];
    return all;
  }

  /// Of the rows in `changed_`, which have these places in the sample.
  [[nodiscard]] std::vector<double> losses(std::span<const size_t> places) const {
    if (places.empty()) return {};
    Predictions predicted = model_.predict(changed_);
    for (size_t k = 0; k < places.size(); ++k) {
      const double target = targets_[rows_[places[k]]];
      double& value = predicted.values[k];
      if (!classifies_) {
        const double error = (value / unit_) - (target / unit_);
        value = loss_ == Loss::kDefault ? square(error) : std::abs(error);
      } else if (loss_ == Loss::kDefault && target != kUnseen) {
        value = log_loss(predicted.probabilities(k, static_cast<size_t>(target)));
      } else {
        value = value == target ? 0 : 1;
      }
    }
    return std::move(predicted.values);
  }

  const Model& model_;
  const Inputs& inputs_;
  std::span<const double> targets_;
  bool classifies_;
  Loss loss_;
  std::uint32_t seed_;
  double unit_;
  std::vector<size_t> rows_;
  std::vector<double> weights_;
  std::vector<double> intact_;  ///< Each row's loss as it is.
  Inputs changed_;
};

/// The columns from the likeliest to matter to the least, in a number of predictions that does not
/// depend on how many there are.
///
/// This is group testing. Columns are dealt into groups at random, three times over, and each group
/// is shuffled as a whole. A column that matters moves the loss of every group that it is in, so it
/// is scored by the least moved of its three, as in a count-min sketch (G. Cormode and S.
/// Muthukrishnan, 2005, "An improved data stream summary", Journal of Algorithms 55(1)).
Task<std::vector<size_t>> screened(Experiment& experiment,
                                   std::span<const std::vector<size_t>> columns, Random random) {
  constexpr size_t kDeals = 3;
  constexpr size_t kGroups = 32;  // Three deals then tell 32^3 columns apart.
  constexpr size_t kRows = 32;
  std::vector<double> least(columns.size(), INFINITY);
  for (size_t deal = 0; deal < kDeals; ++deal) {
    std::vector<size_t> donors = experiment.donors(deal);
    donors.resize(std::min(donors.size(), kRows));
    const std::vector<size_t> order = random.permutation(columns.size());
    for (size_t group = 0; group < kGroups; ++group) {
      co_await Progress{share_of((deal * kGroups) + group, kDeals * kGroups)};
      std::vector<size_t> features;
      for (size_t k = group; k < order.size(); k += kGroups) {
        for (const size_t feature : columns[order[k]]) features.push_back(feature);
      }
      double moved = 0;
      for (const double gain : experiment.gains(features, donors)) moved += std::abs(gain);
      for (size_t k = group; k < order.size(); k += kGroups) {
        least[order[k]] = std::min(least[order[k]], moved);
      }
    }
  }
  co_return descending_order_of(least);
}

/// A prediction costs more as a table widens, so measuring every column would take quadratic time.
/// All of 256 columns are measured, 64 of 512, and 20 from about 900 up.
size_t affordable_columns(size_t width) {
  constexpr size_t kAll = 256;
  return std::max<size_t>(20, kAll * kAll * kAll / width / width);
}

Importances by_importance(Importances columns) {
  std::vector<double> keys;
  for (const Importance& column : columns) keys.push_back(column.importance);
  Importances out;
  for (const size_t j : descending_order_of(keys)) out.push_back(std::move(columns[j]));
  return out;
}

}  // namespace

Fields ImportanceOptions::fields(bool classifies) {
  static constexpr auto kOfClasses = std::to_array<std::string_view>({"logLoss", "accuracy"});
  static constexpr auto kOfNumbers = std::to_array<std::string_view>({"rmse", "mae"});
  return Fields{choice("metric", loss, classifies ? kOfClasses : kOfNumbers),
                field("repeats", repeats, {.low = 1, .high = 1000}),
                field("maxColumns", max_columns, {.low = 1, .high = 1e9})} +
         sample.fields();
}

Task<Importances> importances_of(const Model& model, const Inputs& inputs,
                                 std::span<const double> targets, ImportanceOptions options) {
  const std::vector<std::vector<size_t>> columns = model.schema().columns();
  const size_t width = std::max<size_t>(columns.size(), 1);
  const size_t count = std::min(width, options.max_columns.value_or(affordable_columns(width)));
  Experiment experiment(model, inputs, targets,
                        options.sample.rows_for(1 + (width * options.repeats)), options);
  std::vector<size_t> chosen = indices(columns.size());
  if (count < columns.size()) {
    chosen = co_await screened(experiment, columns, Random(options.sample.seed)).during(0, 0);
  }
  std::vector<std::vector<size_t>> donors(options.repeats);
  for (size_t repeat = 0; repeat < donors.size(); ++repeat)
    donors[repeat] = experiment.donors(repeat);

  Importances out(columns.size());
  Grid<double> gains(options.repeats, experiment.rows());
  for (size_t k = 0; k < count; ++k) {
    for (size_t repeat = 0; repeat < options.repeats; ++repeat) {
      co_await Progress{share_of(k, count)};
      std::ranges::copy(experiment.gains(columns[chosen[k]], donors[repeat]),
                        gains.row(repeat).begin());
    }
    out[chosen[k]] = experiment.summary(gains);
  }
  for (size_t j = 0; j < out.size(); ++j)
    out[j].column = model.schema().feature_name(columns[j][0]);
  co_return by_importance(std::move(out));
}

Importances mean_of(std::span<const Importances> folds) {
  const auto count = static_cast<double>(folds.size());
  Dictionary names;
  Importances out;
  for (const Importances& fold : folds) {
    for (const Importance& part : fold) {
      const auto place = static_cast<size_t>(names.add(part.column));
      if (place == out.size()) out.push_back({.column = part.column});
      Importance& whole = out[place];
      whole.importance += part.importance / count;
      // The folds' errors are taken to be independent, so their variances add.
      whole.deviation = std::hypot(whole.deviation, part.deviation / count);
      whole.margin = std::hypot(whole.margin, part.margin / count);
      whole.measured = whole.measured || part.measured;
    }
  }
  return by_importance(std::move(out));
}

}  // namespace granulearn
