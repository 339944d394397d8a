// When a stream fits a new committee. That depends on the rows alone, never on how calls cut them.
#pragma once

#include <cstdint>
#include <optional>

#include "base/archive.hpp"

namespace granulearn::qfam {

enum class Cause : std::uint8_t {
  kNone,
  kGrowth,  ///< The sample has much more to say than the committee's rows had.
  kMisfit,  ///< The committee's space does not suit the rows: a new column, class or range.
  // After these two, the new committee must first beat the old one on rows that it has not seen.
  kRival,   ///< The sample may by now be a match for a fit whose rows were not kept.
  kChange,  ///< The latest rows follow another rule. They alone are fitted.
};

struct Signs {
  bool renews = true;  ///< `Plan::renewal`.
  bool empty = false;  ///< There is no committee yet.
  std::optional<double> half_life;

  double rows = 0;   ///< Learned in all.
  double era = 0;    ///< Learned when the era began. It ends when they have grown by `kEra`.
  double since = 0;  ///< Learned since the latest renewal began.
  size_t early = 0;  ///< Renewals in this era for a misfit or a new column.

  double sampled = 0;
  double room = 0;    ///< Of the sample.
  double fresh = 0;   ///< Sampled rows beyond `kEra` times what the committee had of their class.
  double unkept = 0;  ///< The committee's rows, if the sample was never offered them.
  bool outgrown_class = false;  ///< One class has many times the rows that the committee had.
  bool covers = true;           ///< The sample has the classes of nearly all those rows.
  bool recalls = true;  ///< Rows drawn from boxes can stand in for them, as there is no text.

  bool new_column = false;
  double far_rows = 0;
  double confusion = 0;
  bool changed = false;  ///< A change is suspected, and has rows enough for a fit.
};

[[nodiscard]] Cause cause_of(const Signs& signs);

/// Suspects a sudden change from the committee's errors, by the cumulative sum of E. S. Page
/// (1954), "Continuous inspection schemes", Biometrika 41, and a slow one when the short memories
/// help.
struct Watch {
  /// `number` is the row's, and `saved` the log loss that the short memories saved on it.
  void note(double number, bool missed, double saved);
  /// The number of the row with which a change seems to have begun, as of the row `now`.
  [[nodiscard]] std::optional<double> onset(double now) const;
  /// Drops all suspicion.
  void acquit(double now);

  void persist(Archive& archive) { archive(usual, weight, excess, began, saving, quiet); }

  double usual = 0.5;  ///< The error rate.
  double weight = 0;   ///< The rows behind that.
  double excess = 0;
  double began = 0;   ///< The row after the last at which `excess` was 0.
  double saving = 0;  ///< A fading mean.
  double quiet = 0;   ///< The row of the latest acquittal.
};

}  // namespace granulearn::qfam
