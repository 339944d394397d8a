#pragma once

#include <string_view>

#include "base/task.hpp"
#include "base/value.hpp"

namespace granulearn::api {

/// Runs one part of a batch that another thread has spread (base/spread.hpp). The result is bytes.
[[nodiscard]] Task<Value> run_part(std::string_view name, Bytes work, size_t index);

}  // namespace granulearn::api
