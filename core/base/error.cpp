#include "base/error.hpp"

#include <array>

namespace granulearn {

std::string_view code_name(Code code) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"invalid_option", "invalid_file", "invalid_data", "ambiguous_data", "missing_column",
       "wrong_target", "too_few_rows", "limit_exceeded", "out_of_memory", "invalid_model",
       "unsupported", "disposed", "internal"});
  static_assert(kNames.size() == static_cast<size_t>(Code::kInternal) + 1);
  return kNames[static_cast<size_t>(code)];
}

void fail(Code code, Pieces message) { throw Error(code, concat(message)); }

}  // namespace granulearn
