#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/options.hpp"

namespace granulearn {

enum class Preset : std::uint8_t {
  kAuto,   ///< The method made fit for real tables.
  kPaper,  ///< The method as published, with its constants.
};

/// The options that every learner has.
struct LearnerOptions {
  Preset preset = Preset::kAuto;
  std::uint32_t seed = 1;

  [[nodiscard]] Fields fields() {
    static constexpr auto kPresets = std::to_array<std::string_view>({"auto", "paper"});
    return {choice("preset", preset, kPresets), field("seed", seed, {.high = UINT32_MAX})};
  }
};

}  // namespace granulearn
