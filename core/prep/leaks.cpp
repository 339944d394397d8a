// The limits here are round numbers chosen by reasoning, to let a leak have 1 or 2% of wrong cells.
#include "prep/leaks.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <optional>

#include "numeric/statistics.hpp"
#include "prep/copies.hpp"
#include "prep/stratified_sample.hpp"

namespace granulearn {
namespace {

using Relation = Leak::Relation;

constexpr size_t kMostLeaks = 5;
/// Every column is tried on this many rows, and one that seems to tell the class on the larger
/// number.
constexpr size_t kScreenRows = 256;
constexpr size_t kConfirmRows = 4096;
/// The errors that a leak may make, as a share of those that chance would.
constexpr double kTolerance = 0.04;
/// With fewer cases than this, a perfect record is no evidence.
constexpr double kFewestCases = 16;
/// A number target with no more values than this is examined as classes.
constexpr size_t kMostGrades = 20;

std::vector<double> cells_of(const Inputs& inputs, size_t column, std::span<const size_t> rows) {
  std::vector<double> cells(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) cells[i] = inputs.cells(rows[i], column);
  return cells;
}

/// Some rows, with their targets coded from 0.
struct Labelled {
  Labelled(std::span<const size_t> chosen, std::span<const double> targets)
      : rows(chosen.begin(), chosen.end()) {
    Dictionary seen;
    double equal_pairs = 0;
    std::vector<double> counts(rows.size());
    for (const size_t row : rows) {
      labels.push_back(static_cast<size_t>(seen.add_bits(targets[row])));
      equal_pairs += (2 * counts[labels.back()]++) + 1;
    }
    classes = seen.size();
    const auto count = static_cast<double>(rows.size());
    chance_errors = count - (equal_pairs / count) - static_cast<double>(classes);
  }

  std::vector<size_t> rows;
  std::vector<size_t> labels;
  size_t classes = 0;
  /// n (1 - sum p^2), as from a random neighbour, less the one that each class is forgiven.
  double chance_errors = 0;
};

/// Leave-one-out nearest neighbour on one column. A missing cell is a value of its own. Each class
/// is forgiven one error, for the row at the end of its range.
bool tells_class(const Inputs& inputs, size_t column, const Labelled& sample, double tolerance) {
  if (sample.chance_errors < kFewestCases) return false;
  std::vector<double> cells = cells_of(inputs, column, sample.rows);
  for (double& cell : cells) cell = std::isnan(cell) ? INFINITY : cell;
  const std::vector<size_t> order = order_of(cells);
  const bool is_ordered = inputs.kinds[column] != InputKind::kCategory;
  std::vector<size_t> missed(sample.classes);
  double errors = 0;
  for (size_t k = 0; k < order.size(); ++k) {
    const size_t own = order[k];
    const size_t before = order[k > 0 ? k - 1 : 1];
    const size_t neighbour =
        cells[before] == cells[own] || k + 1 == order.size() ? before : order[k + 1];
    const bool told = sample.labels[neighbour] == sample.labels[own] &&
                      (is_ordered || cells[neighbour] == cells[own]);
    if (!told && missed[sample.labels[own]]++ > 0) errors += 1;
  }
  return errors <= tolerance * sample.chance_errors;
}

/// How often a column rises and falls between rows that are `lag` apart in the target's order.
struct Concordance {
  Concordance(std::span<const double> cells, size_t lag) {
    for (size_t i = lag; i < cells.size(); ++i) {
      rises += cells[i] > cells[i - lag] ? 1 : 0;
      falls += cells[i] < cells[i - lag] ? 1 : 0;
    }
  }

  double rises = 0;
  double falls = 0;
};

/// Whether the column is the target on another scale, or cut into at least three bands.
/// `cells` are in the target's order.
bool tells_number(std::vector<double> cells, InputKind kind) {
  const size_t rows = cells.size();
  std::erase_if(cells, [](double cell) { return std::isnan(cell); });
  const size_t count = cells.size();
  if (count <= kMostGrades || 2 * count < rows) return false;
  const double middle = cells[count / 2];
  if (cells[count / 8] == middle || cells[count - 1 - (count / 8)] == middle) return false;
  if (kind != InputKind::kCategory) {
    // This lag lets noise of about 2% of the target's deviation pass.
    const Concordance pairs(cells, 1 + (count / 40));
    const auto [against, with] = std::minmax(pairs.rises, pairs.falls);
    return against <= kTolerance * static_cast<double>(count) && 4 * against <= with;
  }
  Dictionary bands;
  for (const double cell : cells) bands.add_bits(cell);
  const Concordance steps(cells, 1);
  const double returns = steps.rises + steps.falls + 1 - static_cast<double>(bands.size());
  return 4 * bands.size() <= count && returns <= kTolerance * static_cast<double>(count);
}

double combined(Relation relation, double a, double b) {
  if (relation == Relation::kSum) return a + b;
  if (relation == Relation::kDifference) return a - b;
  return relation == Relation::kProduct ? a * b : a / b;
}

/// Whether the two columns give the targets to within rounding. Most pairs fail on their first
/// rows.
bool gives_targets(const Inputs& inputs, const Leak& pair, std::span<const size_t> rows,
                   std::span<const double> targets) {
  const size_t eighth = rows.size() / 8;
  const double rounding = 0.005 * (targets[rows[rows.size() - 1 - eighth]] - targets[rows[eighth]]);
  double spare_errors = 2;
  for (const size_t row : rows) {
    const double value =
        combined(pair.relation, inputs.cells(row, pair.first), inputs.cells(row, pair.second));
    spare_errors += kTolerance;
    if (std::isnan(value)) {
      spare_errors -= 2 * kTolerance;  // So half the rows may lack a cell.
    } else if (std::abs(value - targets[row]) > rounding) {
      spare_errors -= 1;
    }
    if (spare_errors < 0) return false;
  }
  return spare_errors >= 2;
}

/// `rows` are in the target's order.
std::optional<Leak> find_pair(const Inputs& inputs, std::span<const size_t> rows,
                              std::span<const double> targets) {
  if (static_cast<double>(rows.size()) < kFewestCases) return {};
  std::vector<size_t> columns;
  std::vector<double> strengths;
  for (size_t j = 0; j < inputs.kinds.size(); ++j) {
    if (inputs.kinds[j] != InputKind::kNumber) continue;
    const Concordance pairs(cells_of(inputs, j, rows), rows.size() / 2);
    columns.push_back(j);
    strengths.push_back(std::abs(pairs.rises - pairs.falls));
  }
  // In a wide table, one of the two must be among the columns that go most with the target.
  constexpr size_t kAnchors = 16;
  const std::vector<size_t> order = descending_order_of(strengths);
  for (size_t a = 0; a < std::min(order.size(), kAnchors); ++a) {
    for (size_t b = a + 1; b < order.size(); ++b) {
      const auto [low, high] = std::minmax(columns[order[a]], columns[order[b]]);
      for (const Leak pair :
           {Leak{Relation::kSum, low, high}, Leak{Relation::kProduct, low, high},
            Leak{Relation::kDifference, low, high}, Leak{Relation::kDifference, high, low},
            Leak{Relation::kQuotient, low, high}, Leak{Relation::kQuotient, high, low}}) {
        if (gives_targets(inputs, pair, rows, targets)) return pair;
      }
    }
  }
  return {};
}

/// The sample in the target's order, with only a few rows of any one value. Rows in which
/// everything is 0 would otherwise bear out any relation.
std::vector<size_t> by_target(const Labelled& sample, std::span<const double> targets) {
  constexpr size_t kMostAlike = 4;
  std::vector<double> keys(sample.rows.size());
  for (size_t i = 0; i < keys.size(); ++i) keys[i] = targets[sample.rows[i]];
  std::vector<size_t> taken(sample.classes);
  std::vector<size_t> rows;
  for (const size_t i : order_of(keys)) {
    if (taken[sample.labels[i]]++ < kMostAlike) rows.push_back(sample.rows[i]);
  }
  return rows;
}

}  // namespace

std::vector<Leak> find_leaks(const Inputs& inputs, std::span<const double> targets,
                             bool are_classes) {
  assert(targets.size() == inputs.rows());
  std::vector<size_t> sample = stratified_sample(targets, are_classes, kConfirmRows, Random(1));
  if (sample.empty()) return {};
  // The screen needs several rows of each class.
  size_t screened = kScreenRows;
  for (const size_t row : sample) {
    screened = std::max(screened, 8 * stratum_of(targets[row], are_classes));
  }
  screened = std::min(screened, sample.size());
  const Labelled screen(std::span<const size_t>(sample).first(screened), targets);
  const std::vector<size_t> rising =
      are_classes ? std::vector<size_t>() : by_target(screen, targets);

  std::optional<Labelled> originals;
  const auto confirms = [&](size_t column) {
    if (!originals) {
      // In any column at all, a copy is its original's nearest neighbour.
      const Copies copies = find_copies(inputs, targets);
      std::vector<size_t> met(targets.size());
      std::erase_if(sample, [&](size_t row) { return met[copies.original(row)]++ > 0; });
      originals.emplace(sample, targets);
    }
    return tells_class(inputs, column, *originals, kTolerance);
  };

  std::vector<Leak> leaks;
  for (size_t j = 0; j < inputs.kinds.size() && leaks.size() < kMostLeaks; ++j) {
    if (inputs.kinds[j] == InputKind::kText) continue;
    if (are_classes || screen.classes <= kMostGrades
            ? tells_class(inputs, j, screen, 4 * kTolerance) && confirms(j)
            : tells_number(cells_of(inputs, j, rising), inputs.kinds[j])) {
      leaks.push_back({.first = j, .second = j});
    }
  }
  if (!leaks.empty()) return leaks;
  if (const std::optional<Leak> pair = find_pair(inputs, rising, targets)) leaks.push_back(*pair);
  return leaks;
}

}  // namespace granulearn
