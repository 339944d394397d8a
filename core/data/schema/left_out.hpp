// Columns that would teach a model nothing, or the wrong thing.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/preset.hpp"
#include "data/table.hpp"

namespace granulearn {

/// The likely ones are told from values alone, without a name to confirm them.
enum class Flaw : std::uint8_t {
  kNone,
  kIgnored,  ///< The target, or named in `ignore`.
  kEmpty,
  kConstant,
  kText,  ///< Arrays or objects; under the paper preset, any free text.
  kEmail,
  kName,
  kId,
  kRowNumber,
  kLikelyName,
  kLikelyId,
  kLikelyRowNumber
};

[[nodiscard]] inline bool is_likely(Flaw flaw) { return flaw >= Flaw::kLikelyName; }

/// What bears on a column apart from its name and its cells.
struct Setting {
  Preset preset = Preset::kAuto;
  bool is_first = false;
  bool is_chosen = false;  ///< The user asked for it: in `keep`, or by putting it in `{ x, y }`.
  size_t other_inputs = 0;
};

/// Empty or constant. `column` holds the training rows alone.
[[nodiscard]] Flaw content_flaw(const Column& column);

/// A row number or an id, from the name and the values. The rows may be any sample, in any order.
[[nodiscard]] Flaw identity_flaw(const Column& column, bool classifies, const Setting& setting);

/// The flaws that show before any row is seen, as a stream needs.
[[nodiscard]] Flaw evident_flaw(const Column& column);

/// Whether the name is an id's, and the values are too many to be ids of something larger than a
/// row, such as a shop. Those repeat often, and are a fair input.
[[nodiscard]] bool is_named_id(std::string_view name, size_t distinct, size_t filled);
/// Whether the name says that the column holds people: `Name`, `customer_name`, `Author`.
[[nodiscard]] bool is_named_person(std::string_view name);

}  // namespace granulearn
