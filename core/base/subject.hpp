#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "base/value.hpp"

namespace granulearn {

/// What an error or a note is about, so that an app can choose its own words without reading ours.
/// Name the parts that apply: `{.option = "decimal", .column = name}`.
struct Subject {
  std::string_view option;  ///< The one that is wrong, or that would settle the matter.
  std::string_view column;
  std::span<const std::string> columns;  ///< When it is about several together.
  size_t row = 0;                        ///< Of the data, counted from 1.
  size_t line = 0;                       ///< Of the file, counted from 1.
  /// Sentences that only a programmer can act on, such as `Set "decimal".` They end the message.
  std::string_view advice;
};

/// The problem, followed by the advice.
[[nodiscard]] std::string message_of(Pieces problem, const Subject& subject);

/// The fields of `Subject` in wasm/src/errors.ts, or null if none applies.
[[nodiscard]] Value fields_of(Pieces problem, const Subject& subject);

}  // namespace granulearn
