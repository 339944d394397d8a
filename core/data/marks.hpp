#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/value.hpp"

namespace granulearn {

/// The cells that mean "missing". An empty cell always does.
class Marks {
 public:
  /// The usual ones.
  Marks() = default;
  /// From the `missing` option.
  explicit Marks(const Value& option);

  [[nodiscard]] bool is_usual() const { return usual_; }
  /// Whether the user asked for no marks at all: text then keeps its empty cells too.
  [[nodiscard]] bool is_none() const { return !usual_ && words_.empty(); }
  [[nodiscard]] bool has_numbers() const { return !numbers_.empty(); }

  /// Among categories, `None` and `Na` can be real.
  [[nodiscard]] bool among_categories(std::string_view text) const;
  [[nodiscard]] bool among_numbers(std::string_view text) const;
  [[nodiscard]] bool contains(double number) const;

  void persist(Archive& archive) { archive(usual_, words_, numbers_); }

 private:
  bool usual_ = true;
  std::vector<std::string> words_;
  std::vector<double> numbers_;
};

}  // namespace granulearn
