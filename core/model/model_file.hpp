// The envelope of a saved model: see docs/model-file.md.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "model/model.hpp"

namespace granulearn {

inline constexpr std::uint32_t kFormatVersion = 2;

struct SaveOptions {
  bool resume = false;  ///< Keeps the private sections too, from which a stream goes on exactly.

  [[nodiscard]] Fields fields() { return {field("resume", resume)}; }
};

[[nodiscard]] Bytes save_model(const Model& model, SaveOptions options = {});
[[nodiscard]] std::unique_ptr<Model> load_model(std::span<const std::uint8_t> file);

/// Puts the header before `body` and the checksum after it.
[[nodiscard]] Bytes seal(std::span<const std::uint8_t> body,
                         std::uint32_t version = kFormatVersion);
/// The body of `file`, once its header and checksum have been checked.
[[nodiscard]] std::span<const std::uint8_t> unseal(std::span<const std::uint8_t> file);

}  // namespace granulearn
