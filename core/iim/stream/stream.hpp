// Learning row by row. A tracker corrects the model at once, and from time to time a challenger is
// fitted on the remembered rows and takes the model's place. All of it goes by counts of rows, so
// the result does not depend on how they are batched.
#pragma once

#include <optional>
#include <vector>

#include "iim/stream/refit.hpp"
#include "iim/stream/tracker.hpp"

namespace granulearn::iim {

/// What a stream tells its user.
struct Recent {
  double rows = 0;              ///< All that the model has learned, those of a fit included.
  double scored = 0;            ///< Those that were predicted before they were learned.
  double error = 0;             ///< A fading mean of the sizes of their errors.
  std::vector<double> changes;  ///< The counts of rows at which the latest changes began.

  void persist(Archive& archive) {
    archive(rows, scored, error, changes);
    archive.require(rows >= 0 && rows <= 1e15 && scored >= 0);
  }
};

class Stream {
 public:
  Stream() = default;
  /// For a model that was fitted on so many rows, or for none yet.
  explicit Stream(Options options, double rows = 0)
      : options_(std::move(options)), recent_{.rows = rows}, random_(options_.seed, 4) {}

  /// Keeps the rows of a fit, or a sample of them.
  void remember(const Inputs& inputs, std::span<const double> targets);
  /// `kinds` may have grown since the last row.
  void learn(Iim& model, std::span<const InputKind> kinds, Row row, double target);

  [[nodiscard]] const Recent& recent() const { return recent_; }

  /// Whether it can go on with this model, on rows of these kinds.
  [[nodiscard]] bool fits(const Iim& model, std::span<const InputKind> kinds) const;
  /// All but the options and `recent` is private.
  void persist(Archive& archive);

 private:
  enum class Phase : std::uint8_t {
    kWaiting,  ///< For enough new rows, or for an alarm.
    kFitting,  ///< The memory stands still, and new rows wait.
    kTrial,    ///< The model and its challenger both predict each row.
  };

  /// A cumulative sum of surprises (E. S. Page, 1954, "Continuous inspection schemes", Biometrika
  /// 41). An alarm is only a suspicion, which a model of the rows since its onset must bear out.
  struct Alarm {
    double sum = 0;
    double onset = 0;
    double rows_to_test = 0;  ///< Since the onset; 0 while there is no alarm.
    bool muted = false;       ///< The model is known to be out of date.

    /// Whether it has just gone off.
    bool observe(bool surprising, double row);
    void persist(Archive& archive) { archive(sum, onset, rows_to_test, muted); }
  };

  struct Challenger {
    Iim model;
    Tracker tracker;
    Outcome own;  ///< The sums of errors over the trial.
    Outcome rival;

    void persist(Archive& archive) {
      archive(model, tracker, own.error, own.unadjusted_error, rival.error, rival.unadjusted_error);
    }
  };

  void follow(std::span<const InputKind> kinds, Row row);
  void score(Iim& model, Row row, double target);
  void keep(Example example);
  void enter(Phase phase, size_t rows);
  void start_refit();
  void end_refit(std::optional<Iim> fitted);
  void end_trial(Iim& model);

  Options options_;  ///< As given.
  Recent recent_;

  std::vector<InputKind> kinds_;  ///< Up to the last column that has had a cell.
  std::vector<Example> memory_;
  std::vector<Example> waiting_;
  Random random_;
  Tracker tracker_;
  Alarm alarm_;
  Phase phase_ = Phase::kWaiting;
  double entered_ = 0;  ///< The counts of rows at which the phase began, and at which it ends.
  double due_ = 0;
  size_t fresh_ = 0;                  ///< The rows since the last refit began.
  std::vector<InputKind> fit_kinds_;  ///< `kinds_` as they were then.
  double since_ = 0;                  ///< The onset that it tests; 0 if it is of all the rows.
  std::optional<Challenger> challenger_;
  Refit refit_;
};

}  // namespace granulearn::iim
