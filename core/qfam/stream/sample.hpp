// The rows that a stream keeps. They are private: a published file has none of them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "base/random.hpp"

namespace granulearn::qfam {

struct Example {
  Example() = default;
  /// Copies the row, with its texts.
  Example(std::span<const InputKind> kinds, Row row, int label);

  [[nodiscard]] Row row() const { return {cells, &texts}; }
  [[nodiscard]] size_t own() const { return static_cast<size_t>(label); }
  void persist(Archive& archive) { archive(cells, texts, label, missed, mixed, vouched); }

  std::vector<double> cells;
  Strings texts;
  int label = 0;
  bool missed = false;  ///< The committee of the time got it wrong.
  bool mixed = true;    ///< It came among rows of most other classes: see turns.hpp.
  /// It is a correction. Those are chosen for being missed, so they are no fair sample of the rows.
  bool vouched = false;
};

/// A bounded random sample, with some places kept for each class: J. S. Vitter (1985), "Random
/// sampling with a reservoir", ACM Transactions on Mathematical Software 11(1). With a half-life, a
/// row's chance to be in it halves in so many rows.
struct Sample {
  /// The most rows kept of a table this wide.
  [[nodiscard]] static size_t capacity(size_t inputs, std::optional<double> half_life);

  [[nodiscard]] double rows_of(size_t label) const {
    return label < class_rows.size() ? class_rows[label] : 0;
  }
  /// It holds every row that it was offered, in order.
  [[nodiscard]] bool is_whole() const { return offered == static_cast<double>(examples.size()); }
  void offer(const Example& example, std::optional<double> half_life, Random& random);

  void persist(Archive& archive);

  std::vector<Example> examples;
  std::vector<double> class_rows;  ///< By label.
  double offered = 0;
};

/// The latest rows, by their number in the stream.
struct Window {
  /// The number of the oldest.
  [[nodiscard]] double first() const { return end - static_cast<double>(examples.size()); }
  [[nodiscard]] const Example& at(double number) const {
    const auto back = static_cast<size_t>(end - number);
    return examples[(next + examples.size() - back) % examples.size()];
  }
  void push(Example example);

  void persist(Archive& archive);

  std::vector<Example> examples;  ///< A ring.
  size_t next = 0;                ///< The place of the oldest, once it is full.
  double end = 0;                 ///< The number of the next row.
};

/// Whether examples that were read can serve a model of this shape.
[[nodiscard]] bool all_fit(std::span<const Example> examples, size_t inputs, size_t classes);

}  // namespace granulearn::qfam
