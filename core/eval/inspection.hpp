// What a fitted model makes of each column, found by changing the column and watching the answers.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/preset.hpp"
#include "model/model.hpp"

namespace granulearn {

struct SampleOptions {
  std::optional<size_t> max_rows;  ///< By default, as many as about 100,000 predictions allow.
  std::uint32_t seed = LearnerOptions().seed;

  [[nodiscard]] Fields fields() {
    return {field("maxRows", max_rows, {.low = 1, .high = 1e9}),
            field("seed", seed, {.high = UINT32_MAX})};
  }
};

struct ImportanceOptions {
  size_t repeats = 3;
  SampleOptions sample;

  [[nodiscard]] Fields fields() {
    return Fields{field("repeats", repeats, {.low = 1, .high = 1000})} + sample.fields();
  }
};

struct DependenceOptions {
  size_t points = 20;
  SampleOptions sample;

  [[nodiscard]] Fields fields() {
    return Fields{field("points", points, {.low = 2, .high = 1000})} + sample.fields();
  }
};

/// Permutation importance: `{column, importance, deviation}` for each feature, the largest first.
[[nodiscard]] Value importance(const Model& model, const Table& table,
                               const ImportanceOptions& options);

/// `{value, prediction}` or `{value, probabilities}` at quantiles of a column, or at its most
/// frequent categories.
[[nodiscard]] Value partial_dependence(const Model& model, const Table& table,
                                       std::string_view column, const DependenceOptions& options);

}  // namespace granulearn
