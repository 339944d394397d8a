#include "qfam/stream/stream.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

/// Of each class, so that a rare one is not lost.
constexpr double kFewestRecalled = 32;
/// From this many rows on, the published method trusts the range that it has seen.
constexpr double kSettledRange = 32;
/// The fewest rows that a change is fitted to, and that a contest is decided on.
constexpr double kFewestChanged = 64;
constexpr double kFewestContested = 48;
/// For each new row a successor learns so many, or remembers 32 times as many.
constexpr double kCatchUp = 8;

bool is_contested(Cause cause) { return cause == Cause::kRival || cause == Cause::kChange; }

Watch watch_for(const Committee& committee, double now) {
  const Report& report = committee.report;
  Watch watch{.began = now, .quiet = now};
  if (report.accuracy >= 0 && report.accuracy <= 1) {
    watch.usual = 1 - report.accuracy;
    watch.weight = std::clamp(report.held_out, 0.0, 500.0);
  }
  return watch;
}

}  // namespace

Stream::Stream(const Committee& committee, std::vector<double> class_rows)
    : Stream(committee, sum(class_rows), class_rows, {}, !class_rows.empty()) {}

Stream::Stream(const Committee& committee, double rows, std::vector<double> basis, Sample sample,
               bool unkept)
    : random_(committee.options.seed, 5ULL << 32U),
      sample_(std::move(sample)),
      unkept_(unkept),
      window_{.end = rows},
      watch_(watch_for(committee, rows)),
      student_{.basis = std::move(basis)},
      renewal_{.began = rows},
      era_(rows) {}

void Stream::learn(Committee& committee, const Options& asked, std::span<const InputKind> kinds,
                   Example example, std::span<const double> class_rows, Record& record,
                   Workspace& workspace) {
  const size_t classes = class_rows.size();
  const size_t label = example.own();
  const bool is_current = !example.vouched && turns_.is_current(label);
  double current_rows = 0;
  for (size_t c = 0; c < classes; ++c) current_rows += turns_.is_current(c) ? class_rows[c] : 0;
  example.mixed = is_current && !turns_.is_long_run() && current_rows >= 0.7 * rows();
  example.missed = student_.study(committee, kinds, example, class_rows, workspace);

  const Poll& poll = workspace.polls.front();
  const std::span<double> chances = workspace.chances;
  const auto loss = [&] { return -logarithm(std::max(chances[label] / sum(chances), 1e-4)); };
  if (!committee.members.empty() && !example.vouched) {
    const double own_loss = loss();
    student_.memory.mix(committee, poll, turns_, chances, workspace);
    const double mixed_loss = loss();
    if (is_current) student_.memory.rate(committee, label, turns_, chances, workspace);
    if (example.mixed) watch_.note(rows(), example.missed, own_loss - mixed_loss);
    const double rate = 1 / std::min(++record.rows, Record::kRows);
    record.accuracy += rate * ((first_greatest(chances) == label ? 1 : 0) - record.accuracy);
    record.loss += rate * (mixed_loss - record.loss);
  }
  student_.memory.remember(committee, poll, example.label, workspace.search);
  if (!example.vouched) turns_.note(label);
  sample_.offer(example, asked.half_life, random_);
  window_.push(std::move(example));
  if (!committee.plan.renewal) settle(committee, poll, class_rows);

  // The row has been learned. A renewal that runs out of memory is given up, and comes again.
  try {
    if (renewal_.phase == Renewal::Phase::kIdle) {
      const Cause cause = cause_of(signs(committee, classes));
      if (rows() >= tuning::kEra * era_) {
        era_ = rows();
        early_ = 0;
      }
      if (cause != Cause::kNone) begin_renewal(committee, asked, cause, classes);
    }
    if (renewal_.phase != Renewal::Phase::kIdle)
      continue_renewal(committee, kinds, class_rows, record, workspace);
  } catch (const std::bad_alloc&) {
    renewal_ = {.began = rows()};
  }
}

/// The published method fixes its scale once. It follows a young stream's range, but not to values
/// so far out that what was learned would be squeezed into a corner. After that it keeps no sample.
void Stream::settle(const Committee& committee, const Poll& poll,
                    std::span<const double> class_rows) {
  if (committee.members.empty() || student_.new_column) return;
  const bool is_young = !unkept_ && sample_.is_whole();
  if (is_young && !(rows() > kSettledRange && is_far_out(committee.space, poll, true))) return;
  student_.basis.assign(class_rows.begin(), class_rows.end());
  unkept_ = true;
  sample_ = {};
}

Signs Stream::signs(const Committee& committee, size_t classes) const {
  Signs signs{.renews = committee.plan.renewal,
              .empty = committee.members.empty(),
              .half_life = committee.options.half_life,
              .rows = rows(),
              .era = era_,
              .since = rows() - renewal_.began,
              .early = early_,
              .sampled = static_cast<double>(sample_.examples.size()),
              .room = static_cast<double>(Sample::capacity(committee.space.columns.size(), {})),
              .unkept = unkept_ ? sum(student_.basis) : 0,
              .recalls = committee.stage.words.empty(),
              .new_column = student_.new_column,
              .far_rows = student_.far_rows,
              .confusion = student_.confusion};
  double absent = 0;
  for (size_t c = 0; c < classes; ++c) {
    signs.fresh += std::max(sample_.rows_of(c) - (tuning::kEra * student_.basis_of(c)), 0.0);
    signs.outgrown_class |= sample_.rows_of(c) > tuning::kClassEra * (student_.basis_of(c) + 8);
    absent += sample_.rows_of(c) == 0 ? student_.basis_of(c) : 0;
  }
  signs.covers = absent <= signs.unkept / 20;
  const double changed_rows = rows() - watch_.onset(rows()).value_or(rows());
  signs.changed = changed_rows >= std::max(kFewestChanged, 8 * static_cast<double>(classes));
  return signs;
}

void Stream::begin_renewal(const Committee& committee, const Options& asked, Cause cause,
                           size_t classes) {
  Snapshot snapshot{.asked = asked, .space = committee.space, .random = Random(random_.next())};
  Sample& sample = snapshot.sample;
  const double onset = std::max(window_.first(), watch_.onset(rows()).value_or(rows()));
  if (cause == Cause::kChange) {
    // A class that the change has hardly shown keeps its earlier rows.
    for (double row = std::min(std::floor(onset), rows() - 1); row < rows(); row += 1) {
      sample.offer(window_.at(row), {}, random_);
    }
    const std::vector<double> shown = sample.class_rows;
    for (const Example& example : sample_.examples) {
      const size_t label = example.own();
      if (label >= shown.size() || shown[label] < 3) sample.offer(example, {}, random_);
    }
    watch_.acquit(rows());
  } else {
    sample = sample_;
  }
  if (unkept_ && !committee.members.empty()) {
    const auto room =
        static_cast<double>(Sample::capacity(committee.space.columns.size(), asked.half_life));
    const double share = std::min(room / (sum(student_.basis) + 1), 1.0);
    for (size_t c = 0; c < classes; ++c) {
      const double basis = student_.basis_of(c);
      const bool is_shown =
          cause != Cause::kMisfit && turns_.is_current(c) && sample.rows_of(c) >= 3;
      const double wanted = std::max(share * basis, std::min(basis, kFewestRecalled));
      snapshot.recalled.push_back(is_shown ? 0 : std::max(wanted - sample.rows_of(c), 0.0));
    }
    if (sum(snapshot.recalled) > 0) {
      snapshot.source = {*std::ranges::max_element(committee.members, {}, &Network::count)};
    }
  }
  // A small fit costs the most for each of its rows, so it is spread over a larger share of them.
  // A narrow one costs less.
  const double fitted = static_cast<double>(sample.examples.size()) + sum(snapshot.recalled);
  const double width =
      std::clamp(static_cast<double>(committee.space.columns.size()) / 40, 0.35, 1.0);
  double duration =
      std::max(std::floor(width * std::min({fitted / 4, 80 + (fitted / 12), 600.0})) - 1, 0.0);
  if (is_contested(cause)) duration = std::max(duration, kFewestContested);
  if (cause == Cause::kMisfit || (cause == Cause::kRival && student_.new_column)) ++early_;
  renewal_ = {.phase = Renewal::Phase::kFitting,
              .cause = cause,
              .onset = onset,
              .began = rows(),
              .due = rows() + duration,
              .fitting = Fitting(std::move(snapshot))};
}

void Stream::continue_renewal(Committee& committee, std::span<const InputKind> kinds,
                              std::span<const double> class_rows, Record& record,
                              Workspace& workspace) {
  Renewal& renewal = renewal_;
  Successor& next = renewal.successor;
  if (renewal.phase == Renewal::Phase::kFitting) {
    if (rows() < renewal.due) {
      return renewal.fitting.advance(rows() - renewal.began + 1, renewal.due - renewal.began + 1);
    }
    next = renewal.fitting.finish();
    renewal.fitting = {};
    renewal.phase = Renewal::Phase::kCatchingUp;
    renewal.cursor = next.committee.plan.short_memory ? 0 : renewal.began;
  }
  // Rows from before the snapshot only go into the short memory, which needs the new places.
  Poll& poll = workspace.polls.front();
  renewal.cursor = std::max(renewal.cursor, window_.first());
  for (double work = 0; work < kCatchUp && renewal.cursor < rows(); renewal.cursor += 1) {
    const Example& example = window_.at(renewal.cursor);
    if (renewal.cursor < renewal.began) {
      next.committee.locate(example.row(), class_rows.size(), poll, workspace);
      work += 1.0 / 32;
    } else {
      const bool missed = next.student.study(next.committee, kinds, example, class_rows, workspace);
      if (example.mixed && missed != example.missed) (missed ? renewal.losses : renewal.wins) += 1;
      next.sample.offer(example, committee.options.half_life, random_);
      work += 1;
    }
    next.student.memory.remember(next.committee, poll, example.label, workspace.search);
  }
  if (renewal.cursor >= rows()) end_renewal(committee, record);
}

void Stream::end_renewal(Committee& committee, Record& record) {
  Renewal ended = std::exchange(renewal_, {.began = renewal_.began});
  // McNemar's test, one-sided: chance passes it about once in 40 contests.
  const double lead = ended.wins - ended.losses;
  if (is_contested(ended.cause) && lead <= 2 * std::sqrt(ended.wins + ended.losses)) return;
  Successor& next = ended.successor;
  next.student.memory.inherit(student_.memory);
  next.committee.space.columns.resize(committee.space.columns.size());
  committee = std::move(next.committee);
  student_ = std::move(next.student);
  sample_ = std::move(next.sample);
  unkept_ = false;
  if (ended.cause != Cause::kChange && watch_.weight >= committee.report.held_out) return;
  watch_ = watch_for(committee, rows());
  if (ended.cause != Cause::kChange) return;
  if (record.changes.size() >= Record::kMostChanges) record.changes.erase(record.changes.begin());
  record.changes.push_back(ended.onset);
}

void Stream::persist(Archive& archive) {
  archive(random_, sample_, unkept_, window_, turns_, watch_, student_, renewal_, era_, early_);
}

bool Stream::fits(const Committee& committee, size_t classes) const {
  const size_t inputs = committee.space.columns.size();
  const auto fit = [&](const Committee& own, const Student& student, const Sample& sample) {
    return own.fits(classes) && own.space.columns.size() <= inputs &&
           own.plan.soft_vote == committee.plan.soft_vote && student.memory.fits(own, classes) &&
           sample.class_rows.size() <= classes && all_fit(sample.examples, inputs, classes);
  };
  const Successor& next = renewal_.successor;
  return fit(committee, student_, sample_) && all_fit(window_.examples, inputs, classes) &&
         (renewal_.phase != Renewal::Phase::kFitting || renewal_.fitting.fits(inputs, classes)) &&
         (renewal_.phase != Renewal::Phase::kCatchingUp ||
          fit(next.committee, next.student, next.sample));
}

}  // namespace granulearn::qfam
