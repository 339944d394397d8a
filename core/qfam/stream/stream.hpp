// Learning row by row. The networks and the global stage learn each row as it comes. Axes, weights,
// vigilance and the vote need many rows, so a stream keeps a bounded sample and now and then renews
// the committee from it: often while it is young, and after that only when the rows change.
#pragma once

#include <vector>

#include "qfam/stream/renewal.hpp"

namespace granulearn::qfam {

/// How well the latest rows were predicted before they were learned. It holds nothing of a row.
struct Record {
  /// The means fade over about so many rows.
  static constexpr double kRows = 500;
  static constexpr size_t kMostChanges = 100;

  double rows = 0;
  double accuracy = 0;
  double loss = 0;
  std::vector<double> changes;  ///< The row counts at which the latest of them began.

  void persist(Archive& archive) { archive(rows, accuracy, loss, changes); }
};

class Stream {
 public:
  Stream() = default;
  /// Follows a committee whose rows, counted by label, were not kept.
  Stream(const Committee& committee, std::vector<double> class_rows);
  /// Follows one that was fitted to `basis`, when so many rows have been learned in all.
  Stream(const Committee& committee, double rows, std::vector<double> basis, Sample sample,
         bool unkept);

  /// Learned in all.
  [[nodiscard]] double rows() const { return window_.end; }

  /// `class_rows` include this one.
  void learn(Committee& committee, const Options& asked, std::span<const InputKind> kinds,
             Example example, std::span<const double> class_rows, Record& record,
             Workspace& workspace);

  /// Gives the short memories their say in the chances of a poll.
  void mix(const Committee& committee, const Poll& poll, std::span<double> chances,
           Workspace& workspace) const {
    if (student_.memory.has_say()) student_.memory.mix(committee, poll, turns_, chances, workspace);
  }

  void persist(Archive& archive);
  /// Whether one that was read can serve this committee.
  [[nodiscard]] bool fits(const Committee& committee, size_t classes) const;

 private:
  void settle(const Committee& committee, const Poll& poll, std::span<const double> class_rows);
  [[nodiscard]] Signs signs(const Committee& committee, size_t classes) const;
  void begin_renewal(const Committee& committee, const Options& asked, Cause cause, size_t classes);
  void continue_renewal(Committee& committee, std::span<const InputKind> kinds,
                        std::span<const double> class_rows, Record& record, Workspace& workspace);
  void end_renewal(Committee& committee, Record& record);

  Random random_;
  Sample sample_;
  bool unkept_ = false;  ///< The committee's basis was never offered to the sample.
  Window window_;
  Turns turns_;
  Watch watch_;
  Student student_;
  Renewal renewal_;
  double era_ = 0;  ///< These two are as in `Signs`.
  size_t early_ = 0;
};

}  // namespace granulearn::qfam
