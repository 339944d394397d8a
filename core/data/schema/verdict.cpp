#include "data/schema/verdict.hpp"

#include "base/random.hpp"
#include "data/cell_loops.hpp"
#include "data/schema/feature.hpp"
#include "data/schema/phrasing.hpp"
#include "prep/tokens.hpp"

namespace granulearn {
namespace {

/// A list of colleagues or of answers has at most this many entries. A longer one is a population.
constexpr size_t kShortList = 20;
/// What a few thousand pairs of rows do not show is too weak to be worth publishing names for.
constexpr size_t kMostRowsTested = 20'000;
constexpr size_t kMostCellsSplit = 3'000;

enum class Unit : std::uint8_t { kWords, kWholeCells };

/// Whether rows that share a word, or a whole cell, have like targets. Words are compared between
/// distinct cells alone, and those with digits not at all: they are what ids are made of.
bool tells_target(const Column& column, const Outcomes& outcomes, Unit unit) {
  Association association(outcomes);
  Tokenizer tokenizer;
  Bytes met(column.levels.size());
  size_t split = 0;
  for (const size_t row : Random(1).sample(column.codes.size(), kMostRowsTested)) {
    const std::int32_t level = column.codes[row];
    if (level == kNoCode) continue;
    if (unit == Unit::kWholeCells) {
      association.add(column.levels[level], row);
    } else if (met[level] == 0 && ++split <= kMostCellsSplit) {
      met[level] = 1;
      tokenizer.split(column.levels[level]);
      for (size_t w = 0; w < tokenizer.word_count(); ++w) {
        if (!has_digit(tokenizer.word(w))) association.add(tokenizer.word(w), row);
      }
    }
  }
  return association.is_significant();
}

/// Whether a new label can be placed by the words that it shares with known ones. A short list,
/// such as the answers to a question, gets no new labels, unless they are numbered: `Shell 587`.
bool is_wordy(const Phrasing& cells) {
  return cells.phrases > 0.5 && cells.shares_words &&
         (cells.distinct > kShortList || cells.with_digits > 0.5);
}

Flaw flaw_of(const Column& column, const Phrasing& cells, const Outcomes& outcomes) {
  if (cells.nested) return Flaw::kText;
  const bool scarce = 2 * cells.rare_rows > cells.filled && cells.filled >= 8;
  const bool population = scarce || cells.distinct > kShortList;
  if (cells.emails > 0.5) return population ? Flaw::kEmail : Flaw::kNone;
  // An `item name` that is a phrase is no id.
  if (cells.phrases <= 0.5 && is_named_id(column.name, cells.distinct, cells.filled))
    return Flaw::kId;

  const bool unique = cells.filled >= 8 && 10 * cells.distinct > 9 * cells.filled;
  const bool name_like = cells.is_short() && cells.with_digits < 0.1 && cells.capitalised > 0.9;
  if (name_like && population && (cells.titled > 0.5 || is_named_person(column.name)) &&
      (scarce || cells.phrases > 0.5)) {
    return Flaw::kName;
  }
  if (cells.codes > 0.5) return unique ? Flaw::kLikelyId : Flaw::kNone;

  // `Maria Garcia` and `Corner Bakery`, or `Order 587` and `Shell 587`, look alike. The difference
  // is that the words of the second say something about the target.
  const bool crowd = name_like && cells.phrases > 0.5 && cells.distinct > 2 * kShortList;
  if (!cells.is_short() || !(scarce || crowd)) return Flaw::kNone;
  if (tells_target(column, outcomes, Unit::kWords) ||
      (!unique && tells_target(column, outcomes, Unit::kWholeCells))) {
    return Flaw::kNone;
  }
  return cells.with_digits > 0.5 && !cells.shares_words ? Flaw::kLikelyId : Flaw::kLikelyName;
}

}  // namespace

Verdict judge(const Column& column, const Outcomes& outcomes, const Setting& setting) {
  if (column.is_numeric() || setting.preset == Preset::kPaper) {
    return {.flaw = setting.is_chosen ? Flaw::kNone
                                      : identity_flaw(column, outcomes.are_classes, setting),
            .kinds = {kind_of(column.type)}};
  }
  const Phrasing cells = phrasing_of(column, count_codes(column.codes, column.levels.size()));
  Verdict verdict{.flaw = setting.is_chosen ? Flaw::kNone : flaw_of(column, cells, outcomes)};
  const bool category = column.type == ColumnType::kCategory;
  if (category) verdict.kinds.push_back(InputKind::kCategory);
  const bool rare_phrases = cells.phrases > 0.5 && 2 * cells.rare_rows > cells.filled;
  if (!category || rare_phrases || is_wordy(cells)) verdict.kinds.push_back(InputKind::kText);
  return verdict;
}

}  // namespace granulearn
