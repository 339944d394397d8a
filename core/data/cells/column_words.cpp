#include "data/cells/column_words.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/task.hpp"
#include "data/cell_loops.hpp"
#include "data/names.hpp"

namespace granulearn {
namespace {

/// Whether the column holds codes such as EU or EMEA, among which NA is North America or Namibia.
bool has_letter_codes(const Column& column, std::span<const size_t> counts) {
  size_t codes = 0;
  for (size_t level = 0; level < counts.size(); ++level) {
    const std::string_view text = trimmed(column.levels[level]);
    if (counts[level] == 0 || text.size() < 2 || text == "NA") continue;
    if (text.size() > 5 || !std::ranges::all_of(text, is_upper)) return false;
    codes += is_among(text, "|YES|NO|TRUE|FALSE|MALE|LOW|HIGH|POS|NEG|") ? 0 : 1;
  }
  return codes >= 2;
}

/// Sets the counts of the levels that are marks to 0.
void blank_marks(Column& column, std::vector<size_t>& counts, const Labels* saved,
                 const Marks& marks, ColumnNotes& notes) {
  for (size_t level = 0; level < counts.size(); ++level) {
    const std::string_view text = trimmed(column.levels[level]);
    if (counts[level] == 0 || !marks.among_categories(text)) continue;
    if (saved != nullptr && saved->find(text) != kNoCode) continue;
    if (saved == nullptr && text == "NA" && marks.is_usual() && has_letter_codes(column, counts)) {
      notes.add("mark_kept",
                {"In ", in_quotes(column.name),
                 R"(, "NA" was kept as a category, like the other codes.)"},
                {.option = "missing",
                 .column = column.name,
                 .advice = R"(If it means "missing", list it in the option "missing".)"});
      continue;
    }
    counts[level] = 0;
    if (!text.empty()) column.format.blanked.push_back(text);
  }
  if (marks.is_usual()) note_marks(column, notes);
}

/// Names, ids and remarks hardly repeat; the longer they are, the less repetition it takes to tell.
bool is_free_text(const Column& column, std::span<const size_t> counts) {
  constexpr size_t kMeasured = 1000;
  size_t filled = 0;
  size_t distinct = 0;
  size_t rare = 0;
  size_t spaces = 0;
  for (size_t level = 0; level < counts.size(); ++level) {
    if (counts[level] == 0) continue;
    if (column.form(level) == Form::kObject) return true;
    filled += counts[level];
    rare += counts[level] <= 2 ? 1 : 0;
    if (++distinct <= kMeasured) spaces += std::ranges::count(trimmed(column.levels[level]), ' ');
  }
  const double words = 1 + share_of(spaces, std::min(distinct, kMeasured));
  const double variety = share_of(distinct, filled);
  if (words >= 4 && distinct >= 5 && 3 * rare >= 2 * distinct) return true;
  return filled >= 20 && variety > (words >= 2 ? 0.6 : 0.9);
}

void recode(Column& column, const std::vector<std::int32_t>& codes) {
  for (std::int32_t& code : column.codes) {
    if (code != kNoCode) code = codes[code];
  }
}

void merge_spellings(Column& column, std::span<const size_t> counts, ColumnNotes& notes) {
  std::vector<std::int32_t> merged;
  const Labels labels(column, counts, merged);
  Column spelt;
  for (const Value& label : labels.values()) spelt.add_level(label);
  for (size_t level = 0; level < merged.size(); ++level) {
    if (merged[level] == kNoCode) continue;
    const std::string_view kept = spelt.levels[merged[level]];
    if (kept == column.levels[level] || kept == composed(column.levels[level])) continue;
    notes.add(
        "merged_spellings",
        {"In ", in_quotes(column.name), ", spellings such as ", in_quotes(column.levels[level]),
         " and ", in_quotes(kept), " were read as one category."},
        {.column = column.name}, column.levels[level]);
    break;
  }
  recode(column, merged);
  column.levels = std::move(spelt.levels);
  column.forms = std::move(spelt.forms);
}

void note_unseen(const Column& column, std::span<const size_t> counts, const Labels& saved,
                 ColumnNotes& notes) {
  size_t rows = 0;
  std::string_view example;
  for (size_t level = 0; level < counts.size(); ++level) {
    if (counts[level] == 0 || saved.find(column.levels[level]) != kNoCode) continue;
    if (rows == 0) example = column.levels[level];
    rows += counts[level];
  }
  if (rows == 0) return;
  notes.add("unseen_categories",
            {in_quotes(column.name), " holds a category that the model has not learned in ", rows,
             rows == 1 ? " row: " : " rows, such as ", in_quotes(example), "."},
            {.column = column.name}, example);
}

}  // namespace

void note_marks(const Column& column, ColumnNotes& notes) {
  Dictionary marks;
  for (size_t i = 0; i < column.format.blanked.size(); ++i) {
    if (const std::string_view mark = trimmed(column.format.blanked[i]); !mark.empty())
      marks.add(mark);
  }
  if (marks.size() == 0) return;
  notes.add("missing_marks",
            {"In ", in_quotes(column.name),
             ", these cells were read as missing: ", listed(marks.words()), "."},
            {.option = "missing",
             .column = column.name,
             .advice = R"(If they are real, set the option "missing".)"},
            marks.words()[0]);
}

void type_words(Column& column, size_t rows, std::optional<ColumnType> stated, const Labels* saved,
                const Marks& marks, ColumnNotes& notes) {
  column.spell_numbers(rows);
  std::vector<size_t> counts = count_codes(column.codes, column.levels.size());
  blank_marks(column, counts, saved, marks, notes);
  column.type =
      stated ? *stated : (is_free_text(column, counts) ? ColumnType::kText : ColumnType::kCategory);
  if (column.type == ColumnType::kCategory && saved == nullptr) {
    merge_spellings(column, counts, notes);
    return;
  }
  if (saved != nullptr && saved->size() > 0) note_unseen(column, counts, *saved, notes);
  std::vector<std::int32_t> kept(counts.size());
  for (size_t level = 0; level < counts.size(); ++level) {
    const bool verbatim = marks.is_none() && column.type == ColumnType::kText;
    kept[level] = counts[level] > 0 || verbatim ? static_cast<std::int32_t>(level) : kNoCode;
  }
  recode(column, kept);
  if (marks.is_none() && stated == ColumnType::kText) {
    std::ranges::replace(column.codes, kNoCode, static_cast<std::int32_t>(column.levels.size()));
    column.add_level("");
  }
}

}  // namespace granulearn
