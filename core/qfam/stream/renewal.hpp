// The fit of a new committee, spread over the rows that follow so that no call takes long.
#pragma once

#include <memory>

#include "base/task.hpp"
#include "qfam/stream/student.hpp"
#include "qfam/stream/trigger.hpp"

namespace granulearn::qfam {

/// All that the new committee is fitted to, as it was when the renewal began.
struct Snapshot {
  Options asked;
  Sample sample;
  Space space;  ///< Of the old committee.
  /// By label: the rows to draw from the boxes of `source`, in place of rows that were not kept.
  std::vector<double> recalled;
  std::vector<Network> source;  ///< One of the old members, if there are such rows.
  Random random;

  void persist(Archive& archive);
};

/// A new committee, and the sample that goes with it.
struct Successor {
  Committee committee;
  Student student;
  Sample sample;

  void persist(Archive& archive) { archive(committee, student, sample); }
};

/// The fit is a task, which neither a file nor a copy can hold. They hold the snapshot, and start
/// the task again: it gives the same committee, and ends at the same row.
class Fitting {
 public:
  Fitting() = default;
  explicit Fitting(Snapshot snapshot);
  Fitting(const Fitting& other) : snapshot_(other.snapshot_) {}
  Fitting(Fitting&&) = default;
  Fitting& operator=(const Fitting& other) { return *this = Fitting(other); }
  Fitting& operator=(Fitting&&) = default;
  ~Fitting() = default;

  /// Does the part of the fit that falls to one of so many calls, counted from 1.
  void advance(double call, double calls);
  [[nodiscard]] Successor finish();

  void persist(Archive& archive);
  [[nodiscard]] bool fits(size_t inputs, size_t classes) const;

 private:
  struct Job {
    Task<Successor> task;
    Run run;
  };

  /// Starts the task if need be.
  Run& run();

  std::shared_ptr<Snapshot> snapshot_;
  std::unique_ptr<Job> job_;
};

struct Renewal {
  enum class Phase : std::uint8_t {
    kIdle,
    kFitting,     ///< Until the row `due`.
    kCatchingUp,  ///< The successor learns the rows that came meanwhile, a few for each new one.
  };

  Phase phase = Phase::kIdle;
  Cause cause = Cause::kNone;
  double onset = 0;  ///< Of a change.
  double began = 0;  ///< The number of the first row that is not in the snapshot.
  double due = 0;
  double cursor = 0;  ///< The next row for the successor.
  double wins = 0;    ///< Rows that only the successor got right, and only the old committee.
  double losses = 0;
  Fitting fitting;
  Successor successor;

  void persist(Archive& archive);
};

}  // namespace granulearn::qfam
