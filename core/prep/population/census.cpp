#include "prep/population/census.hpp"

#include <algorithm>
#include <cmath>

namespace granulearn {
namespace {

/// A mean over 768 rows is off by 4% of a deviation, which no explanation shows. They are
/// summarised in about a millisecond at 20 columns; a very wide table gives fewer.
size_t sample_size(size_t columns) { return std::clamp<size_t>(100'000 / (columns + 1), 96, 768); }

/// However many classes there are.
constexpr size_t kFewestOfClass = 16;

}  // namespace

Census::Census(const Inputs& inputs, std::span<const double> targets, bool has_classes) {
  const size_t width = inputs.kinds.size();
  std::vector<Extremes> ranges(width);
  std::vector<std::vector<size_t>> classes;
  const double* cell = inputs.cells.data();
  for (size_t i = 0; i < targets.size(); ++i) {
    for (Extremes& range : ranges) range.cover(*cell++);
    const size_t label = has_classes ? static_cast<size_t>(targets[i]) : 0;
    if (label >= classes.size()) classes.resize(label + 1);
    classes[label].push_back(i);
  }
  // A class gets rows in proportion to the square root of its size, so that a rare one is seen.
  double roots = 0;
  for (const std::vector<size_t>& rows : classes) roots += std::sqrt(rows.size());
  std::vector<WeightedRow> sample;
  for (const std::vector<size_t>& rows : classes) {
    const auto share = static_cast<size_t>(sample_size(width) * std::sqrt(rows.size()) / roots);
    const size_t count = std::min(rows.size(), std::max(share, kFewestOfClass));
    const double stride = static_cast<double>(rows.size()) / static_cast<double>(count);
    // One from each stretch of the file, which is often sorted by something that matters.
    for (size_t k = 0; k < count; ++k) {
      const size_t start = std::uint64_t{k} * rows.size() / count;
      const size_t end = std::uint64_t{k + 1} * rows.size() / count;
      const size_t i = rows[start + random_.below(end - start)];
      sample.push_back({inputs.row(i), targets[i], stride});
    }
  }
  earlier_ = Population::of(inputs.kinds, sample, has_classes, ranges);
}

void Census::observe(Row row, std::span<const InputKind> kinds, double target, bool has_classes) {
  merged_.reset();
  earlier_.has_classes = has_classes;
  if (ranges_.size() < row.size()) ranges_.resize(row.size());
  for (size_t j = 0; j < row.size(); ++j) ranges_[j].cover(row[j]);

  const size_t label = has_classes ? static_cast<size_t>(target) : 0;
  if (label >= later_.size()) later_.resize(label + 1);
  std::vector<Reservoir::Kept>& rows = later_[label].rows;
  const size_t room = std::max(sample_size(row.size()) / later_.size(), kFewestOfClass);
  if (rows.size() > room) rows.resize(room);
  const double place = random_.uniform() * (later_[label].seen += 1);
  if (rows.size() == room && place >= static_cast<double>(room)) return;
  Reservoir::Kept kept{.cells = {row.cells.begin(), row.cells.end()}, .target = target};
  for (size_t j = 0; j < row.size(); ++j) {
    if (kinds[j] != InputKind::kText || std::isnan(row[j])) continue;
    // The start of a text holds more words than a population takes from it.
    constexpr size_t kLongest = 400;
    kept.cells[j] = static_cast<double>(kept.texts.size());
    kept.texts.push_back(row.text(j).substr(0, kLongest));
  }
  // One row that is taught again and again must not pass for a group. Rows of a few categories
  // match by chance, and are not copies.
  const auto is_copy = [&](const Reservoir::Kept& other) {
    const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    return std::ranges::equal(other.cells, kept.cells, same) && other.texts.text == kept.texts.text;
  };
  const size_t categories = std::ranges::count(kinds, InputKind::kCategory);
  const bool telling = kinds.size() > categories + 1 || kept.texts.size() > 0;
  if (telling && std::ranges::any_of(rows, is_copy)) return;
  (rows.size() < room ? rows.emplace_back() : rows[static_cast<size_t>(place)]) = std::move(kept);
}

const Population& Census::population(std::span<const InputKind> kinds) const {
  if (later_.empty() && earlier_.columns.size() == kinds.size()) return earlier_;
  if (merged_ && merged_->columns.size() == kinds.size()) return *merged_;
  Random random(0);
  const SyntheticRows drawn = earlier_.draw(sample_size(kinds.size()), true, random);
  std::vector<WeightedRow> sample;
  drawn.append_to(sample);
  for (const Reservoir& reservoir : later_) {
    for (const Reservoir::Kept& kept : reservoir.rows) {
      sample.push_back({{kept.cells, &kept.texts},
                        kept.target,
                        reservoir.seen / static_cast<double>(reservoir.rows.size())});
    }
  }
  std::vector<Extremes> ranges = ranges_;
  ranges.resize(kinds.size());
  for (size_t j = 0; j < earlier_.columns.size(); ++j) {
    ranges[j].low = std::min(ranges[j].low, earlier_.columns[j].range.low);
    ranges[j].high = std::max(ranges[j].high, earlier_.columns[j].range.high);
  }
  return merged_.emplace(Population::of(kinds, sample, earlier_.has_classes, ranges));
}

bool Census::fits(std::span<const InputKind> kinds, size_t classes) const {
  const auto is_target = [&](double target) {
    return classes == 0 ? std::isfinite(target)
                        : target >= 0 && target < static_cast<double>(classes);
  };
  const auto is_cell = [&](size_t j, double cell) {
    if (kinds[j] != InputKind::kCategory) return !std::isinf(cell);
    return !(cell < kUnseen || cell > 0x1p24);
  };
  bool sound =
      earlier_.columns.size() <= kinds.size() &&
      (earlier_.has_classes == (classes > 0) || (earlier_.groups.empty() && later_.empty()));
  for (size_t j = 0; sound && j < earlier_.columns.size(); ++j) {
    const Population::Column& column = earlier_.columns[j];
    // A stream's column has no kind until it has had a cell.
    sound = column.kind == kinds[j] || (column.values.empty() && column.words.size() == 0);
    for (const double value : column.values) sound = sound && is_cell(j, value);
  }
  for (const Population::Group& group : earlier_.groups) sound = sound && is_target(group.target);
  for (const Reservoir& reservoir : later_) {
    sound = sound && reservoir.seen >= reservoir.rows.size() && reservoir.seen < 1e15;
    for (const Reservoir::Kept& kept : reservoir.rows) {
      sound = sound && is_target(kept.target) && kept.cells.size() <= kinds.size();
      for (size_t j = 0; sound && j < kept.cells.size(); ++j) sound = is_cell(j, kept.cells[j]);
    }
  }
  return sound;
}

void Census::persist(Archive& archive) {
  archive(archive.publishing() && merged_ ? *merged_ : earlier_, complete_, random_);
  if (archive.reading() || !later_.empty()) archive.private_section("ROWS", later_, ranges_);
}

}  // namespace granulearn
