#include "data/layout/totals.hpp"

#include <algorithm>
#include <array>

#include "base/spelling.hpp"

namespace granulearn {
namespace {

/// How far from the end a block of totals and averages may start.
constexpr size_t kLastRows = 12;

/// One column of a run of rows.
struct Tally {
  double sum = 0;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  double count = 0;
  double terms = 0;  ///< Numbers other than 0.
  bool full = true;

  void add(double number, bool empty) {
    full = full && !empty;
    if (std::isnan(number)) return;
    sum += number;
    low = std::min(low, number);
    high = std::max(high, number);
    ++count;
    terms += number != 0 ? 1 : 0;
  }
};

using Tallies = std::vector<Tally>;

/// The value of the last decimal that `number` needs.
double last_place(double number) {
  double place = 1;
  for (int decimals = 0; decimals < 9; ++decimals, place /= 10) {
    if (std::abs((number / place) - std::round(number / place)) < 1e-4) break;
  }
  return place;
}

/// Whether a cell says so, and is not one of the column's categories, as in Men, Women, Total.
bool says_total(const Scanned& cells, size_t row, size_t j) {
  constexpr size_t kLongest = 40;
  if (cells.text(row, j).empty() || cells.text(row, j).size() > kLongest) return false;
  const std::string words = folded(cells.text(row, j));
  const std::string_view text = words;
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of(" :", start), text.size());
    const std::string_view word = text.substr(start, end - start);
    if (word == "subtotal") return true;
    if (is_among(word, "|total|totals|totale|totaal|sum|summe|gesamt|mean|average|")) {
      return !cells.recurs(row, j);
    }
  }
  return false;
}

/// What speaks for and against a row summing up a run of others. A match of two or more digits
/// weighs 2, and it takes 4 to leave a row out: no single coincidence does.
struct Evidence {
  int matches = 0;
  int misses = 0;  ///< Numbers that are no sum, mean, count or extreme of their column.
  int proofs = 0;  ///< Sums that chance would hardly give, whatever the rest of the row is.
  int gaps = 0;    ///< Empty cells in columns that have no other.
  int oddity = 0;  ///< The weight of its words.
  int means = 0;   ///< Matches that are means of five or more numbers.
  bool unlabelled = false;
  bool says = false;

  Evidence(const Scanned& cells, size_t row, const Tallies& tallies) {
    for (size_t j = 0; j < cells.width(); ++j) says = says || says_total(cells, row, j);
    oddity = says ? 3 : 0;
    for (size_t j = 0; j < cells.width(); ++j) {
      const Look usual = cells.profile(j).look;
      if (cells.is_empty(row, j)) {
        gaps += tallies[j].full ? 1 : 0;
        unlabelled = unlabelled || (tallies[j].full && usual != Look::kWhole);
      } else if (cells.look(row, j) == Look::kWord) {
        if (usual != Look::kWord) oddity += 2;
        if (usual == Look::kWord && cells.is_closed(j) && !cells.recurs(row, j)) oddity += 1;
      } else if (usual == Look::kWhole && tallies[j].count >= 2) {
        weigh(cells.number(row, j), tallies[j]);
      }
    }
  }

  void weigh(double number, const Tally& tally) {
    if (std::isnan(number)) return;
    const double place = last_place(number);
    const double size = std::abs(number);
    // Each term was rounded on its own, and so was the sum.
    const double rounding = std::min(place * (1 + std::sqrt(tally.terms)) / 2, size / 200);
    if (number == tally.low || number == tally.high) return;
    if (tally.terms >= 2 && std::abs(number - tally.sum) <= rounding) {
      const bool has_digits = size >= 20 * place;
      const bool far = size > 2.5 * std::max(tally.high, -tally.low);
      matches += has_digits ? 2 : 1;
      proofs += has_digits && tally.terms >= 5 && tally.low < tally.high &&
                        (far || (tally.low < 0 && size >= 1000 * place))
                    ? 1
                    : 0;
    } else if (std::abs(number - (tally.sum / tally.count)) <= place * 0.51) {
      if (tally.high - tally.low >= 100 * place) {
        matches += 2;
        means += tally.count >= 5 ? 1 : 0;
      } else if (says) {
        matches += 1;
      }
    } else if (says && number > tally.high && number >= 0.9 * tally.sum) {
      matches += 1;  // Some of the rows that it adds up have been left out.
    } else if (number != tally.count) {
      ++misses;
    }
  }

  [[nodiscard]] bool is_total() const {
    if ((proofs > 0 && 3 * proofs >= misses) || (means >= 2 && misses == 0)) return true;
    const int odd = oddity + std::min(gaps, 2);
    // A total also holds ratios, which are neither sums nor means.
    const int against = says ? std::min(misses, matches - 1) : misses;
    return odd > 0 && matches > 0 && matches + odd - against >= 4;
  }

  /// Any of many rows could be one, so it takes more.
  [[nodiscard]] bool is_subtotal() const {
    return (says || (unlabelled && (proofs > 0 || matches >= 4))) && matches >= 2 && misses == 0 &&
           is_total();
  }
};

/// Whether a row has a new word among a few labels or among values, an unusual gap, or a number
/// `factor` times the usual ones.
bool stands_out(const Scanned& cells, size_t row, double factor) {
  for (size_t j = 0; j < cells.width(); ++j) {
    const Scanned::Profile& usual = cells.profile(j);
    const Look look = cells.look(row, j);
    const bool far = look == Look::kWhole && usual.largest > 0 &&
                     std::abs(cells.number(row, j)) > factor * usual.largest;
    const bool novel = look == Look::kWord && (usual.look != Look::kWord || cells.is_closed(j)) &&
                       !cells.recurs(row, j);
    if (far || novel || (usual.full && look == Look::kEmpty) || says_total(cells, row, j))
      return true;
  }
  return false;
}

/// Whether a row lacks a label that the rows above have, or starts with one that says `total`.
bool may_be_subtotal(const Scanned& cells, size_t row, const Tallies& group) {
  for (size_t j = 0; j < std::min<size_t>(cells.width(), 3); ++j) {
    if (cells.profile(j).look == Look::kWhole && cells.text(row, j).empty()) continue;
    if (cells.is_empty(row, j) ? group[j].full : says_total(cells, row, j)) return true;
  }
  return false;
}

}  // namespace

bool may_have_totals(const Scanned& cells, size_t first, size_t last) {
  constexpr size_t kFewRows = 50;
  const size_t count = last - first + 1;
  // A sum grows with the rows, even of mixed signs, and so does the cost of looking in vain.
  const double factor = std::min(8.0, std::sqrt(static_cast<double>(count)) / 4);
  return count <= kFewRows ||
         std::ranges::any_of(std::array{first, last, last - 1, last - 2},
                             [&](size_t row) { return stands_out(cells, row, factor); });
}

Task<std::vector<size_t>> find_totals(const Scanned& cells, std::span<const size_t> rows) {
  std::vector<size_t> totals;
  const size_t count = rows.size();
  if (count < 3 || !may_have_totals(cells, rows.front(), rows.back())) co_return totals;
  Tallies all(cells.width());
  Tallies group = all;        // Since the last total.
  Tallies after_first = all;  // Statistical tables start with the total.
  for (size_t i = 0; i < count; ++i) {
    if (i % 1024 == 1023) co_await Progress{share_of(i, count)};
    const size_t row = rows[i];
    bool sums =
        i >= 2 && may_be_subtotal(cells, row, group) && Evidence(cells, row, group).is_subtotal();
    if (!sums && i >= 2 && i + kLastRows >= count) {
      const Evidence evidence(cells, row, all);
      // An average, a minimum or a deviation may follow a total.
      const bool follows = !totals.empty() && totals.back() == rows[i - 1];
      const size_t label = cells.first_filled(row);
      const bool is_statistic = evidence.misses == 0 && label < cells.width() &&
                                cells.look(row, label) == Look::kWord && !cells.recurs(row, label);
      sums = evidence.is_total() || (follows && (evidence.oddity > 0 || is_statistic));
    }
    if (sums) {
      totals.push_back(row);
      std::ranges::fill(group, Tally());
      continue;
    }
    for (size_t j = 0; j < cells.width(); ++j) {
      const double number = cells.profile(j).look == Look::kWhole ? cells.number(row, j) : kMissing;
      const bool empty = cells.is_empty(row, j);
      all[j].add(number, empty);
      group[j].add(number, empty);
      if (i > 0) after_first[j].add(number, empty);
    }
  }
  if (totals.empty()) {
    const Evidence first(cells, rows[0], after_first);
    if (first.proofs > 0 && first.is_total()) totals.push_back(rows[0]);
  }
  co_return totals;
}

}  // namespace granulearn
