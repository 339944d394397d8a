// Runs a long call in steps: `start`, then `step` until it is done or no longer wanted, then `end`.
#include <array>
#include <cmath>
#include <ctime>

#include "api/handles.hpp"
#include "api/parts.hpp"
#include "api/request.hpp"
#include "base/error.hpp"
#include "base/spread.hpp"

namespace granulearn::api {
namespace {

struct Job {
  Job(const Call& call, Value arguments, bool spreads)
      : request(std::move(arguments)), run{.spreads = spreads}, task(call.start(request)) {
    task.begin(run);
  }

  Request request;
  Run run;
  Task<Value> task;
};

Handles<Job>& jobs() {
  static Handles<Job> running;
  return running;
}

Value start(Request& request) {
  auto job = std::make_unique<Job>(find_call(request["name"].as<std::string>(), true),
                                   request.take("args"), request["spreads"].as<bool>());
  return jobs().keep(std::move(job));
}

/// The time of day, which can be set back. A clock of std::chrono would link printf and the texts
/// of all system errors, for a failure that cannot happen.
double milliseconds() {
  std::timespec now{};
  (void)std::timespec_get(&now, TIME_UTC);
  return (1e3 * static_cast<double>(now.tv_sec)) + (1e-6 * static_cast<double>(now.tv_nsec));
}

/// Works for about `ms`. Answers `{result}`, `{progress}`, or `{progress, batch}`; after a batch,
/// the next step must bring its `results`.
Value step(Request& request) {
  const double started = milliseconds();
  const int allowed = request.integer("ms");
  Job* running = jobs().find(request.integer("job"));
  if (running == nullptr) fail(Code::kInternal, {"This job has ended."});
  Job& job = *running;
  if (Batch* batch = std::exchange(job.run.batch, nullptr)) {
    for (Value& result : request.take("results").take<Value::List>()) {
      batch->results.push_back(result.take<Bytes>());
    }
  }
  do {
    job.run.next.resume();
    if (!job.run.next) return object({{"result", job.task.result()}});
  } while (job.run.batch == nullptr && std::abs(milliseconds() - started) < allowed);

  Value out = object({{"progress", job.run.progress}});
  if (Batch* batch = job.run.batch) {
    out.at("batch") = object({{"name", batch->name},
                              {"work", std::move(batch->work)},
                              {"count", batch->count},
                              {"start", batch->start},
                              {"width", batch->width}});
  }
  return out;
}

/// Frees a job, whether it has ended, failed or is being cancelled.
Value end(Request& request) {
  jobs().drop(request.integer("job"));
  return {};
}

Task<Value> part(Request& request) {
  return run_part(request["name"].as<std::string>(), request.take("work").take<Bytes>(),
                  request.integer("index"));
}

}  // namespace

Calls job_calls() {
  static constexpr auto kCalls = std::to_array<Call>({{.name = "start", .call = start},
                                                      {.name = "step", .call = step},
                                                      {.name = "end", .call = end},
                                                      {.name = "part", .start = part}});
  return kCalls;
}

}  // namespace granulearn::api
