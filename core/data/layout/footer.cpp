#include "data/layout/footer.hpp"

#include <algorithm>

namespace granulearn {
namespace {

/// How a row stands to the columns of the table.
struct Likeness {
  int filled = 0;
  int agreeing = 0;  ///< Values among values of their kind, and labels that other rows have.
  int clashing = 0;  ///< Words among values.
  bool starts_with_word = false;
  bool is_prose = false;  ///< Its first cell is wordier than the column's, or starts a remark.

  Likeness(const Scanned& cells, size_t row) {
    for (size_t j = 0; j < cells.width(); ++j) {
      const Look look = cells.look(row, j);
      if (look == Look::kEmpty) continue;
      const Scanned::Profile& usual = cells.profile(j);
      const bool novel = look == Look::kWord && !cells.recurs(row, j);
      if (filled++ == 0 && novel) {
        const std::string_view text = cells.text(row, j);
        starts_with_word = true;
        is_prose = static_cast<size_t>(std::ranges::count(text, ' ')) > usual.most_spaces + 1 ||
                   text.find(": ") != std::string_view::npos || text.ends_with(':') ||
                   text[0] == '*' || text.starts_with("# ") || text[0] == '(';
      }
      if (novel) {
        clashing += usual.look != Look::kWord ? 1 : 0;
      } else if (look == usual.look) {
        ++agreeing;
      }
    }
  }
};

/// The first row of another table: after a blank line, words head most columns of values.
size_t next_table(const Scanned& cells, std::span<const ScannedRow> rows) {
  int values = 0;
  for (size_t j = 0; j < cells.width(); ++j) values += cells.profile(j).look != Look::kWord ? 1 : 0;
  for (size_t row = 2; row + 1 < rows.size() && values >= 2; ++row) {
    if (rows[row].after_blank == 0 || rows[row - 1].after_blank != 0) continue;
    // It may have a title.
    const size_t header = Likeness(cells, row).filled == 1 ? row + 1 : row;
    const Likeness likeness(cells, header);
    if (likeness.agreeing == 0 && likeness.clashing >= 2 && 2 * likeness.clashing >= values) {
      return row;
    }
  }
  return rows.size();
}

}  // namespace

size_t footer_start(const Scanned& cells, std::span<const ScannedRow> rows) {
  constexpr size_t kLongestFooter = 200;
  // No one sign is enough: a row of data may be cut short, sparse, or have a stray word.
  constexpr int kEnough = 3;
  const auto width = static_cast<int>(cells.width());
  size_t start = next_table(cells, rows);
  // Where every row has a blank line above it, one more says nothing.
  const bool spaced = rows.size() > 2 && rows[1].after_blank != 0 && rows[2].after_blank != 0;
  bool unbroken = true;  // Every row from here to `start` is a remark.
  for (size_t row = start; row-- > 1;) {
    if (start - row > kLongestFooter) break;
    const Likeness likeness(cells, row);
    const bool misfit = rows[row].misfit > 0;
    const bool sparse = 2 * likeness.filled <= width;
    const bool whole = !misfit && !sparse && width > 1;
    const bool set_off = rows[row].after_blank != 0 && !spaced;
    const int evidence = (misfit ? 2 : 0) + (sparse ? 1 : 0) + (likeness.is_prose ? 2 : 0) +
                         (set_off ? (width > 1 ? 4 : 2) : 0) +
                         (2 * std::min(likeness.clashing, 2)) - (2 * likeness.agreeing) -
                         (whole ? 2 : 0);
    // A remark after a blank line takes the narrow rows below it along, as a legend does.
    if (likeness.starts_with_word && evidence >= kEnough && (unbroken || set_off)) {
      start = row;
      unbroken = true;
      continue;
    }
    if (2 * likeness.agreeing > width || set_off || (whole && likeness.filled == width)) break;
    unbroken = false;
  }
  return start;
}

bool is_comment(const Scanned& cells, size_t row, bool misfit) {
  const std::string_view text = cells.text(row, 0);
  if (!text.starts_with('#')) return false;
  return misfit || (text.starts_with("# ") && Likeness(cells, row).filled == 1);
}

}  // namespace granulearn
