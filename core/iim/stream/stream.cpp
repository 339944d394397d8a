#include "iim/stream/stream.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "iim/tuning.hpp"

namespace granulearn::iim {

using namespace tuning;

bool Stream::Alarm::observe(bool surprising, double row) {
  if (sum == 0) onset = row;
  sum = std::clamp(sum + (surprising ? 1 : 0) - kSurpriseAllowance, 0.0, 2 * kAlarm);
  if (sum == 0) rows_to_test = 0;
  if (muted || sum < kAlarm || rows_to_test > 0) return false;
  rows_to_test = kFirstChangeRows;
  return true;
}

void Stream::remember(const Inputs& inputs, std::span<const double> targets) {
  kinds_ = inputs.kinds;
  const size_t rows = targets.size();
  size_t room = memory_capacity(kinds_.size(), options_.half_life);
  // Each row is as likely to be kept as any other, and they stay in order.
  for (size_t i = 0; i < rows; ++i) {
    if (random_.below(rows - i) >= room) continue;
    memory_.push_back(example_of(kinds_, inputs.row(i), targets[i], 0));
    --room;
  }
}

/// A batch may bring a column before the row that first fills it, which must make no difference.
void Stream::follow(std::span<const InputKind> kinds, Row row) {
  for (size_t j = 0; j < kinds.size(); ++j) {
    if (std::isnan(row[j])) continue;
    if (j >= kinds_.size()) kinds_.resize(j + 1, InputKind::kNumber);
    kinds_[j] = kinds[j];
  }
}

void Stream::score(Iim& model, Row row, double target) {
  const Outcome outcome = tracker_.learn(model, row, target);
  recent_.scored += 1;
  recent_.error += (outcome.error - recent_.error) / std::min(recent_.scored, kRecentRows);
  if (challenger_) {
    const Outcome own = challenger_->tracker.learn(challenger_->model, row, target);
    for (const auto& [sum, part] :
         {std::pair{&challenger_->own, own}, std::pair{&challenger_->rival, outcome}}) {
      sum->error += part.error;
      sum->unadjusted_error += part.unadjusted_error;
    }
  }
  const bool alarmed =
      model.report.rows >= kRowsToNotice && alarm_.observe(outcome.surprising, recent_.rows);
  // A challenger of all the rows would be out of date before it was ready.
  if (alarmed && since_ == 0 && phase_ != Phase::kWaiting) {
    fresh_ = memory_.size();
    end_refit({});
  }
}

void Stream::keep(Example example) {
  if (phase_ == Phase::kFitting) {
    waiting_.push_back(std::move(example));
  } else if (memory_.size() < memory_capacity(kinds_.size(), options_.half_life)) {
    memory_.push_back(std::move(example));
  } else {
    memory_[random_.below(memory_.size())] = std::move(example);
  }
}

void Stream::enter(Phase phase, size_t rows) {
  phase_ = phase;
  entered_ = recent_.rows;
  due_ = entered_ + static_cast<double>(rows);
}

void Stream::start_refit() {
  size_t rows = memory_.size();
  since_ = 0;
  if (alarm_.rows_to_test > 0) {
    if (recent_.rows - alarm_.onset < alarm_.rows_to_test) return;
    since_ = alarm_.onset;
    rows = static_cast<size_t>(std::min(recent_.rows - since_, static_cast<double>(rows)));
  } else if (fresh_ * kRefitShare < rows) {
    return;
  } else {
    fresh_ = 0;
  }
  fit_kinds_ = kinds_;
  enter(Phase::kFitting, rows / (2 * kRefitShare));
}

void Stream::end_refit(std::optional<Iim> fitted) {
  refit_.cancel();
  challenger_.reset();
  if (fitted) {
    const size_t rows = std::min(fitted->report.rows / (4 * kRefitShare), kLongestTrial);
    enter(Phase::kTrial, since_ > 0 ? std::max(rows, kFirstChangeRows / 2) : rows);
    challenger_.emplace().model = std::move(*fitted);
  } else {
    enter(Phase::kWaiting, 0);
    if (since_ > 0) alarm_.rows_to_test *= 2;
  }
  for (Example& example : std::exchange(waiting_, {})) keep(std::move(example));
}

void Stream::end_trial(Iim& model) {
  enter(Phase::kWaiting, 0);
  if (!challenger_) return;
  auto [next, tracker, own, rival] = std::move(*challenger_);
  challenger_.reset();

  const bool changed = since_ > 0 && own.unadjusted_error < kChangeGain * rival.unadjusted_error;
  if (changed) {
    if (recent_.changes.size() >= kMostChanges) recent_.changes.erase(recent_.changes.begin());
    recent_.changes.push_back(since_);
    std::erase_if(memory_, [&](const Example& example) { return example.arrival < since_; });
    alarm_ = {.muted = true};
  } else if (since_ > 0) {
    // More rows may yet show a smaller change, until an ordinary refit is overdue.
    alarm_.rows_to_test *= 2;
    if (alarm_.rows_to_test * kRefitShare > static_cast<double>(memory_.size()))
      alarm_ = {.muted = true};
    return;
  }

  // A model of many more rows, such as a large fit, stays until it is beaten. So does one whose
  // own rows are gone, for as long as many of the challenger's are made up.
  const auto made_up = static_cast<size_t>(std::ranges::count(memory_, true, &Example::made_up));
  const bool knows_less =
      5 * next.report.rows < 4 * model.report.rows || 4 * made_up > memory_.size();
  if (knows_less && !(own.error < kUpsetGain * rival.error)) return;
  model = std::move(next);
  tracker_ = std::move(tracker);
  alarm_ = {};
}

void Stream::learn(Iim& model, std::span<const InputKind> kinds, Row row, double target) {
  assert(kinds.size() == row.size());
  const bool has_model = model.report.rows > 0;
  // A model that was saved without its rows.
  if (has_model && memory_.empty() && waiting_.empty()) {
    kinds_.assign(kinds.begin(), kinds.end());
    const size_t count = std::min(
        {model.report.rows, kRehearsedRows, memory_capacity(kinds.size(), options_.half_life)});
    while (memory_.size() < count) memory_.push_back(rehearse(model, kinds.size(), random_));
  }
  follow(kinds, row);
  if (has_model) score(model, row, target);
  keep(example_of(kinds_, row, target, recent_.rows));
  recent_.rows += 1;
  ++fresh_;

  if (phase_ == Phase::kWaiting) start_refit();
  if (phase_ == Phase::kFitting) {
    const Refit::Job job{&memory_, fit_kinds_, since_, &options_};
    if (recent_.rows < due_) {
      refit_.advance(job, recent_.rows - entered_ + 1, due_ - entered_);
    } else {
      end_refit(refit_.finish(job));
    }
  }
  if (phase_ == Phase::kTrial && recent_.rows >= due_) end_trial(model);
}

bool Stream::fits(const Iim& model, std::span<const InputKind> kinds) const {
  if (kinds_.size() > kinds.size() || fit_kinds_.size() > kinds_.size()) return false;
  const auto is_sound = [&](const Example& example) {
    bool sound = std::isfinite(example.target) && example.arrival >= 0 &&
                 example.cells.size() <= kinds_.size();
    for (size_t j = 0; sound && j < example.cells.size(); ++j) {
      const double cell = example.cells[j];
      if (std::isnan(cell)) continue;
      sound = std::isfinite(cell) && kinds_[j] == kinds[j] &&
              (kinds[j] != InputKind::kCategory || (cell >= kUnseen && cell < kMaxLevels));
    }
    return sound;
  };
  const auto suits_refit = [&](const Example& example) {
    for (size_t j = 0; j < std::min(example.cells.size(), fit_kinds_.size()); ++j) {
      if (!std::isnan(example.cells[j]) && fit_kinds_[j] != kinds_[j]) return false;
    }
    return true;
  };
  return tracker_.fits(model) && std::ranges::all_of(memory_, is_sound) &&
         std::ranges::all_of(waiting_, is_sound) &&
         (phase_ != Phase::kFitting || std::ranges::all_of(memory_, suits_refit)) &&
         (!challenger_ ||
          (challenger_->model.fits(kinds.size()) && challenger_->tracker.fits(challenger_->model)));
}

void Stream::persist(Archive& archive) {
  persist_options(archive, options_.fields());
  archive(recent_);
  if (archive.reading()) random_ = Random(options_.seed, 4);
  archive.private_section("ROWS", kinds_, memory_, waiting_, random_, tracker_, alarm_, phase_,
                          entered_, due_, fresh_, fit_kinds_, since_, challenger_);
  archive.require(phase_ <= Phase::kTrial && entered_ >= 0 && entered_ <= recent_.rows &&
                  due_ >= entered_ && due_ <= entered_ + kMostMemoryRows && alarm_.onset >= 0 &&
                  alarm_.onset <= recent_.rows);
  for (const auto* kinds : {&kinds_, &fit_kinds_}) {
    for (const InputKind kind : *kinds) archive.require(kind <= InputKind::kText);
  }
}

}  // namespace granulearn::iim
