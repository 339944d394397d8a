#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/strings.hpp"
#include "base/value.hpp"
#include "data/table.hpp"

namespace granulearn {

/// The positions of `counts`, the greatest first.
[[nodiscard]] std::vector<size_t> by_frequency(std::span<const size_t> counts);

/// The categories of one column, each found by any of its spellings.
class Labels {
 public:
  Labels() = default;

  /// The categories that the column's cells use, each in its most frequent spelling. `counts` is
  /// of the column's levels. `merged` is set to each level's code, or `kNoCode` if it is not used.
  Labels(const Column& column, std::span<const size_t> counts, std::vector<std::int32_t>& merged);

  [[nodiscard]] size_t size() const { return values_.size(); }
  /// Each in the type in which it was given.
  [[nodiscard]] const Value::List& values() const { return values_; }

  /// `kNoCode` for a category that is not known.
  [[nodiscard]] std::int32_t find(std::string_view text) const;
  /// The code of a column's level, which is added if it is new.
  std::int32_t add(const Column& column, size_t level);
  void truncate(size_t count);

  /// The chosen categories: numbers first, rising, then texts by code point.
  [[nodiscard]] Labels in_order(std::span<const size_t> chosen) const;

  void persist(Archive& archive);

 private:
  Dictionary keys_;
  Value::List values_;
  bool caseless_ = false;  ///< They are Y and N, T and F, or M and F, in either case.
};

}  // namespace granulearn
