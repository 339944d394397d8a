#include "qfam/stream/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/task.hpp"
#include "prep/tokens.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {

Example::Example(std::span<const InputKind> kinds, Row row, int label)
    : cells(row.cells.begin(), row.cells.end()), label(label) {
  for (size_t input = 0; input < cells.size(); ++input) {
    if (kinds[input] != InputKind::kText || std::isnan(cells[input])) continue;
    cells[input] = static_cast<double>(texts.size());
    texts.push_back(row.text(input).substr(0, Tokenizer::kLongest));
  }
}

size_t Sample::capacity(size_t inputs, std::optional<double> half_life) {
  const auto most = static_cast<double>(std::clamp<size_t>(400'000 / (inputs + 1), 1000, 12'000));
  return static_cast<size_t>(std::clamp(half_life.value_or(most) / std::numbers::ln2, 16.0, most));
}

void Sample::offer(const Example& example, std::optional<double> half_life, Random& random) {
  const size_t own = example.own();
  if (own >= class_rows.size()) class_rows.resize(own + 1);
  offered += 1;
  const size_t size = examples.size();
  if (size < capacity(example.cells.size(), half_life)) {
    examples.push_back(example);
    class_rows[own] += 1;
    return;
  }
  const double reserved = 1 + std::floor(share_of(size, 16 * class_rows.size()));
  const double rivals = std::min(offered, half_life.value_or(offered) / std::numbers::ln2);
  if (class_rows[own] >= reserved && random.uniform() * rivals >= static_cast<double>(size)) return;
  Example& displaced = examples[random.below(size)];
  if (displaced.own() != own && class_rows[displaced.own()] <= reserved) return;
  class_rows[displaced.own()] -= 1;
  class_rows[own] += 1;
  displaced = example;
}

void Sample::persist(Archive& archive) {
  archive(examples, class_rows, offered);
  if (!archive.reading()) return;
  std::vector<double> counts(class_rows.size());
  for (const Example& example : examples) {
    archive.require(example.own() < counts.size());
    counts[example.own()] += 1;
  }
  archive.require(counts == class_rows && offered >= 0);
}

void Window::push(Example example) {
  const size_t room =
      std::min(tuning::kHorizons.back(), Sample::capacity(example.cells.size(), {}));
  end += 1;
  if (next == 0 && examples.size() < room) return examples.push_back(std::move(example));
  examples[next] = std::move(example);
  next = (next + 1) % examples.size();
}

void Window::persist(Archive& archive) {
  archive(examples, next, end);
  archive.require((next == 0 || next < examples.size()) && first() >= 0 && end < 1e15 &&
                  end == std::floor(end));
}

bool all_fit(std::span<const Example> examples, size_t inputs, size_t classes) {
  return std::ranges::all_of(examples, [&](const Example& example) {
    return example.own() < classes && example.cells.size() <= inputs &&
           std::ranges::none_of(example.cells, [](double cell) { return std::isinf(cell); });
  });
}

}  // namespace granulearn::qfam
