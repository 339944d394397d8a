// Columns that would teach a model nothing, or the wrong thing.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/notes.hpp"
#include "data/table.hpp"

namespace granulearn {

/// The likely ones are told from values alone, without a name to confirm them.
enum class Flaw : std::uint8_t {
  kNone,
  kEmpty,
  kConstant,
  kText,
  kId,
  kRowNumber,
  kLikelyId,
  kLikelyRowNumber
};

/// What else bears on whether a column of whole numbers only counts the rows.
struct Setting {
  bool classifies = true;
  bool is_first = false;
  size_t other_inputs = 0;
};

/// Empty, constant or free text. `column` holds the training rows alone.
[[nodiscard]] Flaw content_flaw(const Column& column);

/// A row number or an id, from the name and the values. The rows may be any sample, in any order.
[[nodiscard]] Flaw identity_flaw(const Column& column, const Setting& setting);

/// The flaws that show before any row is seen, as a stream needs.
[[nodiscard]] Flaw evident_flaw(const Column& column);

void note_left_out(Notes& notes, std::string_view name, Flaw flaw);

[[noreturn]] void fail_without_inputs(const Strings& left_out);

}  // namespace granulearn
