// The envelope of a saved model: see docs/model-file.md.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "model/model.hpp"

namespace granulearn {

[[nodiscard]] Bytes save_model(const Model& model);
[[nodiscard]] std::unique_ptr<Model> load_model(std::span<const std::uint8_t> file);

/// Puts the header before `body` and the checksum after it.
[[nodiscard]] Bytes seal(std::span<const std::uint8_t> body);
/// The body of `file`, once its header and checksum have been checked.
[[nodiscard]] std::span<const std::uint8_t> unseal(std::span<const std::uint8_t> file);

}  // namespace granulearn
