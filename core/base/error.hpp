#pragma once

#include <cstdint>
#include <exception>
#include <string_view>

#include "base/subject.hpp"
#include "base/text.hpp"
#include "base/value.hpp"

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
class Error : public std::exception {
 public:
  Error(Code code, Pieces problem, const Subject& subject = {});

  [[nodiscard]] Code code() const { return code_; }
  [[nodiscard]] const char* what() const noexcept override;
  /// The error as JavaScript gets it: its code, its message and its subject.
  [[nodiscard]] const Value& details() const { return details_; }

 private:
  Code code_;
  Value details_;
};

[[noreturn]] void fail(Code code, Pieces message);
[[noreturn]] void fail(Code code, Pieces problem, const Subject& subject);

}  // namespace granulearn
