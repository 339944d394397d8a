// How a record near the top of a file stands to the records below it.
#pragma once

#include <cstdint>

#include "data/layout/sample.hpp"

namespace granulearn {

enum class Role : std::uint8_t { kData, kHeader, kUnclear };

struct Standing {
  Standing(const Sample& sample, size_t i);

  /// What it would be as the table's first row.
  Role role = Role::kUnclear;

  // Of the columns that the records below use:
  size_t columns = 0;
  size_t named = 0;  ///< Those in which it has a cell that differs from the one to the left.
  size_t gaps = 0;   ///< Those in which it has none.

  size_t agreeing = 0;  ///< Values above values of their kind, and words that come again.
  size_t clashing = 0;  ///< Words above values, and values above anything else.
  size_t words = 0;     ///< Words above values.
  size_t values = 0;    ///< Values above values.

  [[nodiscard]] bool is_like_data() const {
    return agreeing > clashing + gaps || (clashing == 0 && gaps == 0);
  }
};

/// Whether record `i`, which has words where the rows below have values or labels, describes the
/// columns of `header`: their units or types, or a survey's questions.
[[nodiscard]] bool describes_columns(const Sample& sample, size_t i, const Record& header);

/// Whether a cell is a question, JSON, or in brackets, as no name or value usually is.
[[nodiscard]] bool is_gloss(std::string_view cell);

}  // namespace granulearn
