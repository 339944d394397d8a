// A stream has to use a column from its first cell, which says little. So it keeps a sample, and
// each time that has doubled it types and judges the sample as a fit would.
#include <algorithm>
#include <bit>
#include <cmath>

#include "base/spelling.hpp"
#include "data/cells/column_types.hpp"
#include "data/schema/phrasing.hpp"
#include "data/schema/stream.hpp"
#include "data/schema/verdict.hpp"

namespace granulearn {
namespace {

constexpr size_t kFirstReview = 16;
/// In fewer cells than this, any column of a few hundred categories looks like ids.
constexpr size_t kFewestForSuspicion = 64;
/// The largest sample of words. It is reviewed within one call, in well under a millisecond.
constexpr size_t kMostWords = 256;
/// Of numbers that look like ids. That is enough for the ids of a thousand shops to repeat.
constexpr size_t kMostNumbers = 4096;
/// Cells after which a column that is left out stays out. It is twice what `Sightings` remembers.
constexpr size_t kLongestWatch = 200'000;
/// The start of a long text shows what it is.
constexpr size_t kLongestKept = 256;

Column typed_sample(std::string_view name, const Source& source, const Schema& schema) {
  const Value::List& cells = source.watch.cells;
  Table table{.rows = cells.size(),
              .origin = {.kind = Origin::Kind::kObjects, .marks = schema.marks()}};
  Column& column = table.columns.emplace_back();
  column.name = name;
  Dictionary words;
  for (const Value& cell : cells) {
    const bool number = cell.is<double>();
    column.numbers.push_back(number ? cell.as<double>() : kMissing);
    column.codes.push_back(number ? kNoCode : words.add(cell.text()));
    if (words.size() > column.levels.size()) column.add_level(cell);
  }
  ColumnHint hint{.type = source.stated};
  Notes unused;
  const ReadOptions& options = schema.options().reading;
  type_columns(table, {&hint, 1}, {.decimal = options.decimal, .date_order = options.date_order},
               unused)
      .finish();
  return std::move(column);
}

/// Whether more cells are unlikely to change the verdict on a column that is in use.
bool is_plain(const Column& sample, const Watch& watch) {
  if (watch.cells.size() >= kMostWords) return true;
  // Numbers given as strings may yet prove to be a scale, as in 1, 2, 3, more.
  if (sample.is_numeric()) return sample.levels.size() == 0 || !all_whole(sample.numbers);
  return watch.seen > kFirstReview && 4 * sample.levels.size() <= watch.cells.size();
}

}  // namespace

void SchemaStream::settle(size_t j, size_t row) {
  const size_t s = schema_.features_[j].source;
  const Column& column = *lanes_[s].column;
  Source& source = schema_.sources_[s];
  Feature& feature = schema_.features_[j];
  if (!column.raw) source.stated = column.type;
  feature = first_feature(column, row, source);
  feature.name = schema_.source_names_[s];
  feature.source = s;
  const std::int32_t level = column.code(row);
  bool text_too = false;
  if (schema_.preset_ == Preset::kAuto && feature.kind == InputKind::kCategory &&
      level != kNoCode) {
    const Phrasing cell = phrasing_of(column.levels[level]);
    if (cell.emails > 0 && !source.kept) source.flaw = Flaw::kEmail;
    if (column.form(level) == Form::kObject) source = {.flaw = Flaw::kText};
    if (source.stated ? source.stated == ColumnType::kText : !cell.is_short()) {
      feature.kind = InputKind::kText;
    }
    feature.retired = source.flaw != Flaw::kNone;
    text_too = feature.kind == InputKind::kCategory && !feature.retired && cell.phrases > 0;
  }
  if (feature.kind == InputKind::kDate) source.watched = false;
  schema_.follow_feature(j);
  if (text_too) schema_.add_feature({.name = feature.name, .source = s, .kind = InputKind::kText});
}

void Source::sample(const Value& cell, double target) {
  watch.cells.push_back(cell);
  watch.targets.push_back(target);
  ++watch.seen;
  if (!cell.is<std::string>()) return;
  const auto& word = cell.as<std::string>();
  if (word.size() > kLongestKept) watch.cells.back() = word.substr(0, kLongestKept);
  if (flaw == Flaw::kId || flaw == Flaw::kLikelyId) {
    watch.repeats += watch.sightings.recurs(folded(word)) ? 1 : 0;
  }
}

bool Source::is_nearly_due() const {
  // After the first sample of words, only full ones are reviewed.
  const size_t least = watch.seen > watch.cells.size() ? kMostWords : kFirstReview;
  return watch.cells.size() + 1 >= least && std::has_single_bit(watch.cells.size() + 1);
}

void SchemaStream::watch(size_t s, size_t row) {
  const Column& column = *lanes_[s].column;
  Source& source = schema_.sources_[s];
  const std::int32_t level = column.code(row);
  const double number = column.number(row);
  // Ids and row numbers are whole, so most measurements need no review.
  if (source.watch.seen == 0 && source.flaw == Flaw::kNone && level == kNoCode &&
      std::floor(number) != number &&
      source.stated.value_or(ColumnType::kNumber) == ColumnType::kNumber) {
    source.watched = false;
    return;
  }
  const bool due = source.is_nearly_due();
  source.sample(level == kNoCode ? Value(number) : column.label(level), targets_[row]);
  if (due) review(s);
}

void SchemaStream::review(size_t s) {
  Source& source = schema_.sources_[s];
  Watch& watch = source.watch;
  const Column sample = typed_sample(schema_.source_names_[s], source, schema_);
  size_t others = 0;  // All that matters is whether there are none, one or more.
  for (size_t j = 0; j < schema_.features_.size() && others < 2; ++j) {
    others += !schema_.features_[j].retired && schema_.features_[j].source != s ? 1 : 0;
  }
  Verdict verdict =
      judge(sample, {watch.targets, schema_.target_kind() == TargetKind::kClass},
            {.is_first = s == 0,
             .is_chosen = source.kept || schema_.source_kind_ == Origin::Kind::kMatrix,
             .other_inputs = others});
  const bool id_like = verdict.flaw == Flaw::kId || verdict.flaw == Flaw::kLikelyId;
  // Among many thousands of categories, no sample has a repeat, but the stream as a whole does.
  // With nothing else to learn from, codes can only be meant as such categories.
  const bool recur = watch.seen >= kMostWords && 4 * watch.repeats >= watch.cells.size();
  if (id_like && !sample.is_numeric() && (recur || others == 0)) {
    verdict = {.kinds = {InputKind::kCategory}};
  }
  if (others == 0 && (id_like || is_likely(verdict.flaw))) verdict.flaw = Flaw::kNone;

  const bool too_early = is_likely(verdict.flaw) && watch.seen < kFewestForSuspicion;
  if (too_early) return;
  const bool plain_numbers = sample.is_numeric() && sample.levels.size() == 0 &&
                             source.flaw == Flaw::kNone && verdict.flaw == Flaw::kNone;
  if (sample.doubt.empty() && !plain_numbers) {
    source.flaw = verdict.flaw;
    if (verdict.flaw != Flaw::kNone) verdict.kinds.clear();
    use_as(s, verdict.kinds, sample.format);
  }
  ++schema_.revision_;

  const bool full = watch.cells.size() >= (sample.is_numeric() ? kMostNumbers : kMostWords);
  const bool may_change =
      !sample.is_numeric() && (id_like || is_likely(source.flaw)) && watch.seen < kLongestWatch;
  source.watched = source.flaw == Flaw::kNone ? !is_plain(sample, watch) : !full || may_change;
  if (source.watched && !full) return;
  watch.cells = {};
  watch.targets = {};
  watch.repeats = 0;
}

void SchemaStream::use_as(size_t s, std::span<const InputKind> kinds, const Format& format) {
  std::vector<InputKind> lacking(kinds.begin(), kinds.end());
  for (Feature& feature : schema_.features_) {
    if (feature.source == s) feature.retired = std::erase(lacking, feature.kind) == 0;
  }
  for (const InputKind kind : lacking) {
    schema_.add_feature({.name = std::string(schema_.source_names_[s]),
                         .source = s,
                         .kind = kind,
                         .format = format});
  }
}

}  // namespace granulearn
