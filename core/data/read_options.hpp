#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/options.hpp"
#include "data/cells/written.hpp"

namespace granulearn {

/// What to do with a row inside the table that has too few or too many cells.
enum class Misfit : std::uint8_t { kError, kKeep, kSkip };

/// Each option overrides something that is otherwise worked out from the file.
struct ReadOptions {
  std::optional<std::string> delimiter;
  std::optional<bool> header;
  std::optional<size_t> header_line;
  std::optional<size_t> first_line;
  std::optional<size_t> last_line;
  Misfit short_rows = Misfit::kError;
  Misfit long_rows = Misfit::kError;
  std::optional<Way> decimal;
  std::optional<Way> date_order;
  std::optional<std::string> encoding;  ///< The host decodes; the core is given UTF-8.
  Value missing;
  Value types;
  Value like;  ///< The host passes the model on its own.

  /// The lines between which the options confine the table, its header included.
  [[nodiscard]] size_t top_line() const {
    return header_line.value_or(header == false ? first_line.value_or(1) : 1);
  }
  [[nodiscard]] size_t bottom_line() const { return last_line.value_or(SIZE_MAX); }

  [[nodiscard]] Fields fields() {
    static constexpr auto kMarks = std::to_array<std::string_view>({".", ","});
    static constexpr auto kOrders = std::to_array<std::string_view>({"day-first", "month-first"});
    static constexpr auto kShort = std::to_array<std::string_view>({"error", "fill", "skip"});
    static constexpr auto kLong = std::to_array<std::string_view>({"error", "cut", "skip"});
    constexpr Range kLines{.low = 1, .high = 1e9};
    return {field("delimiter", delimiter),
            field("header", header),
            field("headerLine", header_line, kLines),
            field("firstLine", first_line, kLines),
            field("lastLine", last_line, kLines),
            choice("shortRows", short_rows, kShort),
            choice("longRows", long_rows, kLong),
            choice("decimal", decimal, kMarks),
            choice("dateOrder", date_order, kOrders),
            field("encoding", encoding),
            field("missing", missing),
            field("types", types),
            field("like", like)};
  }
};

}  // namespace granulearn
