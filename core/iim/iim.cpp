#include "iim/iim.hpp"

#include "base/statistics.hpp"
#include "iim/ridge.hpp"

namespace granulearn::iim {

Task<Iim> Iim::fit(const Inputs& inputs, std::span<const double> targets, Options options,
                   Notes& /*notes*/) {
  Iim model;
  model.options_ = options;
  for (size_t j = 0; j < inputs.kinds.size(); ++j) {
    std::vector<double> cells;
    for (size_t i = 0; i < targets.size(); ++i) cells.push_back(inputs.cells(i, j));
    cells = sorted(std::move(cells));
    if (cells.empty() || cells.front() == cells.back()) continue;
    model.features_.push_back({.column = j,
                               .fill = quantile(cells, 0.5),
                               .low = cells.front(),
                               .high = cells.back(),
                               .centre = mean(cells),
                               .scale = cells.back() - cells.front()});
  }
  model.constant_ = mean(targets);
  std::vector<float> centred;
  for (const double target : targets) centred.push_back(target - model.constant_);
  const Design design{model.features_.size(), [&](size_t i, std::span<double> out) {
                        for (size_t j = 0; j < out.size(); ++j) {
                          const Feature& feature = model.features_[j];
                          out[j] = feature.standard(inputs.cells(i, feature.column));
                        }
                      }};
  model.weights_ = (co_await fit_ridge(design, centred, options.ridge)).weights;
  co_return model;
}

double Iim::predict_one(std::span<const double> row) const {
  double sum = constant_;
  for (size_t j = 0; j < features_.size(); ++j) {
    sum += weights_[j] * features_[j].standard(row[features_[j].column]);
  }
  return sum;
}

void Iim::persist(Archive& archive) {
  persist_options(archive, options_.fields());
  archive(features_, constant_, weights_);
  archive.require(weights_.size() == features_.size());
}

}  // namespace granulearn::iim
