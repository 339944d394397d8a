// Independent parts of a task, run one after another or on a pool's threads, with the same results.
//
// A work type holds all that its parts need, and is listed in api/parts.cpp:
//
//     struct Folds {
//       static constexpr std::string_view kName = "folds";
//       using Result = Scores;                  // default-constructible, with `persist`
//       Task<Result> run(size_t part) const;
//       void persist(Archive& archive);
//     };
#pragma once

#include <string_view>
#include <vector>

#include "base/archive.hpp"
#include "base/task.hpp"

namespace granulearn {

/// Parts handed to the driver, which fills in `results` before it resumes the task.
struct Batch {
  std::string_view name;
  Bytes work;
  size_t count = 0;
  double start = 0;  ///< The batch's part of the whole run's progress.
  double width = 0;
  std::vector<Bytes> results;
};

namespace detail {

/// Gives a task its own promise, without pausing.
struct OwnPromise {
  PromiseBase* promise = nullptr;

  [[nodiscard]] static bool await_ready() { return false; }
  template <class Promise>
  bool await_suspend(std::coroutine_handle<Promise> task) {
    promise = &task.promise();
    return false;
  }
  [[nodiscard]] PromiseBase* await_resume() const { return promise; }
};

}  // namespace detail

/// The results of `work.run(0)` to `work.run(count - 1)`.
template <class Work>
Task<std::vector<typename Work::Result>> spread(const Work& work, size_t count) {
  std::vector<typename Work::Result> results;
  results.reserve(count);
  const detail::PromiseBase* self = co_await detail::OwnPromise{};
  if (self->run->spreads && count > 1) {
    Batch batch{.name = Work::kName,
                .work = to_bytes(work),
                .count = count,
                .start = self->start,
                .width = self->width,
                .results = {}};
    self->run->batch = &batch;
    co_await Progress{0};
    for (const Bytes& bytes : batch.results) {
      results.push_back(from_bytes<typename Work::Result>(bytes));
    }
  } else {
    for (size_t part = 0; part < count; ++part) {
      results.push_back(
          co_await work.run(part).during(share_of(part, count), share_of(part + 1, count)));
    }
  }
  co_return results;
}

}  // namespace granulearn
