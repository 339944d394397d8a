// The incremental model: a global polynomial, plus fuzzy rules that correct its errors (Eq. 8).
#pragma once

#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "base/notes.hpp"
#include "base/task.hpp"
#include "iim/feature.hpp"
#include "iim/options.hpp"

namespace granulearn::iim {

class Iim {
 public:
  static Task<Iim> fit(const Inputs& inputs, std::span<const double> targets, Options options,
                       Notes& notes);

  [[nodiscard]] double predict_one(std::span<const double> row) const;
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Features& features() const { return features_; }

  void persist(Archive& archive);

 private:
  Options options_;
  Features features_;
  double constant_ = 0;
  std::vector<double> weights_;
};

}  // namespace granulearn::iim
