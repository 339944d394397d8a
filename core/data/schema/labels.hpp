#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/strings.hpp"
#include "base/value.hpp"
#include "data/table.hpp"

namespace granulearn {

/// The positions of `counts`, the greatest first.
[[nodiscard]] std::vector<size_t> by_frequency(std::span<const size_t> counts);

/// The 32-bit FNV-1a hash. Model files hold it, so it must never change.
[[nodiscard]] std::uint32_t fingerprint(std::string_view text);

/// The categories of one column, each found by any of its spellings.
class Labels {
 public:
  Labels() = default;

  /// The categories that the column's cells use, each in its most frequent spelling. `counts` is
  /// of the column's levels. `merged` is set to each level's code, or `kNoCode` if it is not used.
  Labels(const Column& column, std::span<const size_t> counts, std::vector<std::int32_t>& merged);

  [[nodiscard]] size_t size() const { return values_.size(); }
  /// Each in the type in which it was given. Null for one that a published file withheld.
  [[nodiscard]] const Value::List& values() const { return values_; }

  /// `kNoCode` for a category that is not known. Where all labels are truth values, `true`, `yes`
  /// and `1` find one another.
  [[nodiscard]] std::int32_t find(std::string_view text) const;
  /// The code of a label, which is added if it is new.
  std::int32_t add(const Value& label);

  /// Whether all are codes in capitals, among which `NA` is North America or Namibia.
  [[nodiscard]] bool are_letter_codes() const;

  /// The chosen categories: numbers first, rising, then texts by code point.
  [[nodiscard]] Labels in_order(std::span<const size_t> chosen) const;

  // A stream learns a category from its first row, but a file for publishing withholds it until
  // `kFewestRows` have had it. Codes stay as they are.

  /// Adds a label that is withheld until `count_row` has been called often enough.
  std::int32_t add_withheld(const Value& label);
  void count_row(size_t code);
  /// Whether there is no label for the code: it is `kUnseen`, or a published file withheld it.
  [[nodiscard]] bool is_nameless(double code) const {
    return !(code >= 0 && code < static_cast<double>(size())) ||
           values_[static_cast<size_t>(code)].is_null();
  }
  /// While the label is withheld, a published file still finds its code, by its `fingerprint`.
  void keep_findable(size_t code);

  void persist(Archive& archive);

 private:
  [[nodiscard]] std::int32_t find_truth(std::string_view key) const;
  [[nodiscard]] Labels published() const;

  Dictionary keys_;
  Value::List values_;
  bool caseless_ = false;  ///< They are Y and N, T and F, or M and F, in either case.
  /// Some keys are fingerprints.
  bool fingerprinted_ = false;
  /// For each label, the rows that it still lacks, and whether it is kept findable. Past their
  /// ends, none and no.
  Bytes lacking_;
  Bytes findable_;
};

}  // namespace granulearn
