// Whether rows that have something in common, such as a word, also have like targets.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/strings.hpp"

namespace granulearn {

/// The targets of some rows: equal numbers for equal classes, or quantities. None is missing.
struct Outcomes {
  std::span<const double> values;
  bool are_classes = true;
};

/// A test of independence between keys and classes that needs no table of counts, so it suits keys
/// that are each in few rows. Quantities are cut into quartiles. Each row is paired with the last
/// one that had the same key, and a pair of the classes a and b scores
///
///     [a = b] - p(a) - p(b) + sum of p(c)^2 over all classes c.
///
/// Under independence the scores have mean 0 and are uncorrelated, so their sum is about normal.
class Association {
 public:
  explicit Association(const Outcomes& outcomes);

  /// Give the rows in random order: in a sorted file, neighbours have one class whatever the key.
  void add(std::string_view key, size_t row);
  [[nodiscard]] bool is_significant() const;

 private:
  std::vector<std::int32_t> classes_;  ///< Of each row.
  std::vector<double> shares_;         ///< p(c).
  double chance_ = 0;                  ///< That two rows have one class.
  double variance_ = 0;                ///< Of a pair's score.

  Dictionary keys_;
  std::vector<size_t> last_rows_;  ///< Of each key.
  double pairs_ = 0;
  double sum_ = 0;
  double sum_of_squares_ = 0;
};

}  // namespace granulearn
