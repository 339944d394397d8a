#include "qfam/stream/renewal.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "qfam/fit/training.hpp"
#include "qfam/space/sides.hpp"

namespace granulearn::qfam {
namespace {

/// A row drawn from inside a box. An input that the network ignores gets one of its usual values
/// at random: the same one in every row would seem to tell old rows from new.
std::vector<double> recall(const Space& space, std::span<const Side> sides, Random& random) {
  std::vector<double> row(sides.size(), kMissing);
  for (const Axis& axis : space.axes) {
    if (axis.kind != Axis::Kind::kLevels && axis.kind != Axis::Kind::kScale) continue;
    double& cell = row[axis.input];
    const Side& side = sides[axis.input];
    if (side.all_missing || !std::isnan(cell)) continue;
    if (axis.kind == Axis::Kind::kLevels) {
      cell = side.levels.empty() ? kUnseen : side.levels[random.below(side.levels.size())];
    } else if (side.is_ignored()) {
      cell = axis.knots[random.below(axis.knots.size())];
    } else {
      // Each end was near some row's value, which a point between them need not be.
      cell = random.below(2) == 0 ? side.low : side.high;
    }
  }
  return row;
}

Task<> add_recalled(const Snapshot& snapshot, Sample& sample) {
  Random random = snapshot.random;
  for (const Network& member : snapshot.source) {
    std::vector<double> rewards(snapshot.recalled.size());
    for (const Rating& rating : member.ratings()) {
      rewards[static_cast<size_t>(rating.label)] += rating.rewards;
    }
    // Systematic sampling, by class: every box gets its share of the rows, to within one.
    std::vector<double> due(rewards.size(), 0.5);
    for (size_t node = 0; node < member.count(); ++node) {
      const Rating& rating = member.ratings()[node];
      const auto label = static_cast<size_t>(rating.label);
      due[label] += snapshot.recalled[label] * rating.rewards / rewards[label];
      if (due[label] < 1) continue;
      const std::vector<Side> sides = sides_of(snapshot.space, member, node);
      for (; due[label] >= 1; due[label] -= 1) {
        co_await Progress{share_of(node, member.count())};
        Example example;
        example.cells = recall(snapshot.space, sides, random);
        example.label = rating.label;
        sample.offer(example, snapshot.asked.half_life, random);
      }
    }
  }
}

Task<Successor> succeed(std::shared_ptr<const Snapshot> snapshot) {
  Successor next{.sample = snapshot->sample};
  const double recalled = snapshot->source.empty() ? 0 : 0.2;
  co_await add_recalled(*snapshot, next.sample).during(0, recalled);

  const std::vector<Column>& columns = snapshot->space.columns;
  Inputs inputs{.cells = {next.sample.examples.size(), columns.size(), kMissing}};
  for (const Column& column : columns) inputs.kinds.push_back(column.kind);
  std::vector<int> labels;
  for (const Example& example : next.sample.examples) {
    if (labels.size() % 512 == 0)
      co_await Progress{recalled + (0.02 * share_of(labels.size(), inputs.rows()))};
    for (size_t input = 0; input < example.cells.size(); ++input) {
      double cell = example.cells[input];
      if (std::isnan(cell)) continue;
      if (inputs.kinds[input] == InputKind::kText) {
        cell = static_cast<double>(inputs.texts.size());
        inputs.texts.push_back(example.row().text(input));
      } else if (columns[input].is_category() && !columns[input].knows(cell)) {
        cell = kUnseen;
      }
      inputs.cells(labels.size(), input) = cell;
    }
    labels.push_back(example.label);
  }
  // The published method learns in the order given, which a sorted stream would make a poor one.
  Options options = snapshot->asked;
  options.shuffle = plan_of(options).renewal;
  Trained trained = co_await train(inputs, labels, columns, options).during(recalled + 0.02, 1);
  next.committee = std::move(trained.committee);
  next.committee.options.shuffle = snapshot->asked.shuffle;
  next.student.basis = next.sample.class_rows;
  co_return next;
}

}  // namespace

Fitting::Fitting(Snapshot snapshot) : snapshot_(std::make_shared<Snapshot>(std::move(snapshot))) {}

Run& Fitting::run() {
  if (!job_) {
    job_ = std::make_unique<Job>(Job{succeed(snapshot_), {}});
    job_->task.begin(job_->run);
  }
  return job_->run;
}

void Fitting::advance(double call, double calls) {
  Run& own = run();
  // After a copy or a load the task starts again, and makes up for that over the calls left.
  const double lag = (call / calls) - own.progress;
  const double share = own.progress + std::min(lag, 2 * (1 - own.progress) / (calls - call + 1));
  // Work that stops early cannot say how far it is, so its steps are counted. They are short if the
  // calls are few, as both go by the rows.
  for (double blind = (2 + (1000 / calls)) * (1 + (8 * lag));
       own.next && own.progress < share && blind > 0;) {
    const double before = own.progress;
    own.next.resume();
    blind -= own.progress == before ? 1 : 0;
  }
}

Successor Fitting::finish() {
  for (const Run& own = run(); own.next;) own.next.resume();
  const std::unique_ptr<Job> job = std::move(job_);
  return job->task.result();
}

void Snapshot::persist(Archive& archive) {
  persist_options(archive, asked.fields());
  archive(sample, space, recalled, source, random);
  if (!archive.reading()) return;

  archive.require(!sample.examples.empty());
  for (const double rows : recalled) archive.require(rows >= 0 && rows <= 1e5);
  for (const Network& member : source) {
    for (const Gain& gain : member.gains()) archive.require(gain.axis < space.axes.size());
    for (const Rating& rating : member.ratings()) {
      archive.require(static_cast<size_t>(rating.label) < recalled.size());
    }
  }
}

void Fitting::persist(Archive& archive) {
  if (archive.reading()) *this = Fitting(Snapshot());
  archive(*snapshot_);
}

bool Fitting::fits(size_t inputs, size_t classes) const {
  const size_t own = snapshot_->space.columns.size();
  return own <= inputs && snapshot_->recalled.size() <= classes &&
         snapshot_->sample.class_rows.size() <= classes &&
         all_fit(snapshot_->sample.examples, own, classes);
}

void Renewal::persist(Archive& archive) {
  archive(phase, cause, onset, began, due, cursor, wins, losses);
  archive.require(phase <= Phase::kCatchingUp && cause <= Cause::kChange &&
                  cursor == std::floor(cursor));
  if (phase == Phase::kFitting) archive(fitting);
  if (phase == Phase::kCatchingUp) archive(successor);
}

}  // namespace granulearn::qfam
