// Runs a long call in steps: `start`, then `step` until it is done or no longer wanted, then `end`.
#include <array>
#include <chrono>
#include <map>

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

std::map<int, std::unique_ptr<Job>>& jobs() {
  static std::map<int, std::unique_ptr<Job>> running;
  return running;
}

Value start(Request& request) {
  static int last = 0;
  auto job = std::make_unique<Job>(find_call(request["name"].as<std::string>(), true),
                                   request.take("args"), request["spreads"].as<bool>());
  jobs()[++last] = std::move(job);
  return last;
}

/// Works for about `ms`. Answers `{result}`, `{progress}`, or `{progress, batch}`; after a batch,
/// the next step must bring its `results`.
Value step(Request& request) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::milliseconds(request.integer("ms"));
  Job& job = *jobs().at(request.integer("job"));
  if (Batch* batch = std::exchange(job.run.batch, nullptr)) {
    for (Value& result : request.take("results").take<Value::List>()) {
      batch->results.push_back(result.take<Bytes>());
    }
  }
  do {
    job.run.next.resume();
    if (!job.run.next) return object({{"result", job.task.result()}});
  } while (job.run.batch == nullptr && Clock::now() < deadline);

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
  jobs().erase(request.integer("job"));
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
