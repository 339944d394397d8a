#include "prep/target_encoding.hpp"

#include <algorithm>

namespace granulearn {

TargetEncoding::TargetEncoding(std::span<const double> codes, std::span<const float> targets,
                               std::optional<double> prior_rows) {
  for (const float target : targets) overall_ += target;
  overall_ /= static_cast<double>(std::max<size_t>(targets.size(), 1));
  double squares = 0;
  double rows = 0;
  for (size_t i = 0; i < codes.size(); ++i) {
    if (!(codes[i] >= 0)) continue;
    const auto code = static_cast<size_t>(codes[i]);
    if (code >= levels()) {
      counts_.resize(code + 1);
      sums_.resize(code + 1);
    }
    counts_[code] += 1;
    sums_[code] += targets[i];
    squares += (targets[i] - overall_) * (targets[i] - overall_);
    rows += 1;
  }

  // A one-way analysis of variance. The variance within starts from one row of the variance of
  // all, and k is at most 100 so that a few large categories still show.
  double explained = 0;
  double present = 0;
  for (size_t code = 0; code < levels(); ++code) {
    if (counts_[code] == 0) continue;
    const double excess = sums_[code] - (counts_[code] * overall_);
    explained += excess * excess / counts_[code];
    present += 1;
  }
  if (prior_rows || squares == 0) {
    prior_rows_ = prior_rows.value_or(1);
    return;
  }
  const double within = (squares - explained + (squares / rows)) / (rows - present + 1);
  prior_rows_ = within / std::max((explained - (present * within)) / rows, within / 100);
}

}  // namespace granulearn
