// How many rows are used to watch a model's answers change.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/options.hpp"
#include "base/preset.hpp"

namespace granulearn {

struct SampleOptions {
  std::optional<size_t> max_rows;
  std::uint32_t seed = LearnerOptions().seed;
  /// The predictions to aim for without `max_rows`: some tenths of a second for most models.
  size_t budget = 100'000;

  /// How many rows to use if each is predicted `passes` times.
  [[nodiscard]] size_t rows_for(size_t passes) const {
    return max_rows.value_or(std::clamp<size_t>(budget / passes, 100, 2000));
  }

  [[nodiscard]] Fields fields() {
    return {field("maxRows", max_rows, {.low = 1, .high = 1e9}),
            field("seed", seed, {.high = UINT32_MAX})};
  }
};

}  // namespace granulearn
