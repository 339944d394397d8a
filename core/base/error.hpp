#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace granulearn {

/// Each code is documented beside `ErrorCode` in wasm/src/errors.ts.
enum class Code : std::uint8_t {
  kInvalidOption,
  kInvalidFile,
  kInvalidData,
  kAmbiguousData,
  kMissingColumn,
  kWrongTarget,
  kTooFewRows,
  kLimitExceeded,
  kOutOfMemory,
  kInvalidModel,
  kUnsupported,
  kDisposed,
  kInternal,
};

/// The stable name that users see as `error.code`.
[[nodiscard]] std::string_view code_name(Code code);

/// A failure that is the user's to fix. Its message names the option, or the row and column, and
/// says what to do.
class Error : public std::runtime_error {
 public:
  Error(Code code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] Code code() const { return code_; }

 private:
  Code code_;
};

[[noreturn]] void fail(Code code, Pieces message);

}  // namespace granulearn
