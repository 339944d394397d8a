#pragma once

#include <optional>
#include <string>

#include "base/options.hpp"
#include "data/cells/written.hpp"

namespace granulearn {

/// Each option overrides something that is otherwise worked out from the file.
struct ReadOptions {
  std::optional<std::string> delimiter;
  std::optional<bool> header;
  std::optional<Way> decimal;
  std::optional<Way> date_order;
  std::optional<std::string> encoding;  ///< The host decodes; the core is given UTF-8.
  Value missing;
  Value types;
  Value like;  ///< The host passes the model on its own.

  [[nodiscard]] Fields fields() {
    static constexpr auto kMarks = std::to_array<std::string_view>({".", ","});
    static constexpr auto kOrders = std::to_array<std::string_view>({"day-first", "month-first"});
    return {field("delimiter", delimiter),
            field("header", header),
            choice("decimal", decimal, kMarks),
            choice("dateOrder", date_order, kOrders),
            field("encoding", encoding),
            field("missing", missing),
            field("types", types),
            field("like", like)};
  }
};

}  // namespace granulearn
