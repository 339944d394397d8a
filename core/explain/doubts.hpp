// Tells the rows for which a model can only guess, however sure its answer looks.
#pragma once

#include <cstdint>

#include "explain/contributions/design.hpp"
#include "prep/population/population.hpp"

namespace granulearn {

struct Doubt {
  enum class Reason : std::uint8_t {
    kNone,
    kEmpty,       ///< Most of the cells that training rows have are missing, or new categories.
    kOutOfRange,  ///< A number is so far from all that were learned that its unit may be wrong.
    kUnfamiliar,  ///< The cells are each possible, but no training rows had them together.
  };

  Reason reason = Reason::kNone;
  size_t feature = 0;  ///< The one that is out of range.
};

/// It costs no prediction. `players` are the features of each of the user's columns.
[[nodiscard]] Doubt doubt_about(Row row, const Population& population,
                                const shapley::Players& players);

}  // namespace granulearn
