#include "iim/stream/refit.hpp"

#include <cmath>

#include "base/error.hpp"
#include "iim/fit.hpp"
#include "iim/tuning.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

Task<std::optional<Iim>> fit_memory(Refit::Job job) {
  Inputs inputs{.kinds = {job.kinds.begin(), job.kinds.end()}};
  const Options options = *job.options;
  std::vector<double> arrivals;
  arrivals.reserve(job.memory->size());
  for (const Example& example : *job.memory) arrivals.push_back(example.arrival);
  std::vector<size_t> order = order_of(arrivals);
  std::erase_if(order, [&](size_t k) { return arrivals[k] < job.since; });
  if (order.empty()) co_return std::nullopt;

  inputs.cells = Grid<double>(order.size(), inputs.kinds.size(), kMissing);
  std::vector<double> targets;
  for (const size_t k : order) {
    if (targets.size() % tuning::kRowsPerPause == 0) co_await Progress{0};
    const Example& example = (*job.memory)[k];
    const std::span<double> cells = inputs.cells.row(targets.size());
    for (size_t j = 0; j < std::min(cells.size(), example.cells.size()); ++j) {
      cells[j] = example.cells[j];
      if (inputs.kinds[j] != InputKind::kText || std::isnan(cells[j])) continue;
      cells[j] = static_cast<double>(inputs.texts.size());
      inputs.texts.push_back(example.row().text(j));
    }
    targets.push_back(example.target);
  }
  Notes unused;
  try {
    co_return co_await fit(inputs, targets, options, unused);
  } catch (const Error&) {
    // Too many outliers. The model stays as it is, and a later refit has more rows to judge by.
    co_return std::nullopt;
  }
}

}  // namespace

Run& Refit::run_of(const Job& job) {
  if (!running_) {
    running_ = std::make_unique<Running>(Running{.task = fit_memory(job)});
    running_->task.begin(running_->run);
  }
  return running_->run;
}

void Refit::advance(const Job& job, double done, double rows) {
  // The fit aims to end a little early. Its progress is only roughly its work, so the pauses that
  // one row may pass are limited too, less so when it has fallen behind.
  Run& run = run_of(job);
  const double due = 1.25 * done / rows;
  const double pauses = (1 + (tuning::kPausesPerFit / rows)) * (run.progress < due - 0.2 ? 4 : 1);
  for (auto left = static_cast<size_t>(pauses); left > 0 && run.next && run.progress <= due; --left)
    run.next.resume();
}

std::optional<Iim> Refit::finish(const Job& job) {
  Run& run = run_of(job);
  while (run.next) run.next.resume();
  const std::unique_ptr<Running> ended = std::move(running_);
  return ended->task.result();
}

}  // namespace granulearn::iim
