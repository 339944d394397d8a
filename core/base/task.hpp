// Long work runs as coroutines that pause often, so that a caller on one thread can report
// progress, serve its event loop and cancel (by dropping the task).
//
//     Task<Model> fit(const Rows& rows) {
//       const Weights weights = co_await relevance(rows).during(0, 0.2);
//       for (size_t i = 0; i < n; ++i) { ...; if (i % 256 == 0) co_await Progress{0.2 + ...}; }
//       co_return model;
//     }
//
// A pause costs a few nanoseconds; aim for at most 10 ms of work between two. A task starts when
// it is awaited, and what it takes by reference must live until it ends.
#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

namespace granulearn {

struct Batch;

/// `co_await Progress{share}` pauses, and says how much of the current task is done, from 0 to 1.
struct Progress {
  double share;

  [[nodiscard]] static bool await_ready() { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> task) const {
    task.promise().report(share);
  }
  static void await_resume() {}
};

/// What a task and all the tasks that it awaits share with whoever drives them.
struct Run {
  std::coroutine_handle<> next;  ///< The innermost task; null once the outermost has ended.
  double progress = 0;
  bool spreads = false;    ///< The driver has other threads: see base/spread.hpp.
  Batch* batch = nullptr;  ///< Work that the driver must have done before it resumes.
};

namespace detail {

struct PromiseBase {
  Run* run = nullptr;
  std::coroutine_handle<> parent;
  double start = 0;  ///< This task's part of the whole run.
  double width = 1;
  std::exception_ptr error;

  void report(double share) const {
    const double overall = start + (width * (share < 1 ? share : 1));
    if (overall > run->progress) run->progress = overall;
  }
  static std::suspend_always initial_suspend() { return {}; }
  // Control returns through the driver: resuming the parent from here would need tail calls.
  [[nodiscard]] std::suspend_always final_suspend() const noexcept {
    run->next = parent;
    return {};
  }
  void unhandled_exception() { error = std::current_exception(); }
};

template <class T>
struct Returns : PromiseBase {
  std::optional<T> value;
  void return_value(T result) { value.emplace(std::move(result)); }
};

template <>
struct Returns<void> : PromiseBase {
  static void return_void() {}
};

}  // namespace detail

template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : detail::Returns<T> {  // NOLINT(readability-identifier-naming)
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  /// Says which part of the awaiting task's progress this one stands for.
  Task during(double from, double to) && {
    handle_.promise().start = from;
    handle_.promise().width = to - from;
    return std::move(*this);
  }

  /// Makes this the outermost task of `run`. Resume `run.next` until it is null, then take
  /// `result`.
  void begin(Run& run) {
    handle_.promise().run = &run;
    run.next = handle_;
  }

  T result() {
    if (handle_.promise().error) std::rethrow_exception(handle_.promise().error);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a task ends with a value or an error
    if constexpr (!std::is_void_v<T>) return std::move(*handle_.promise().value);
  }

  /// Runs to the end without pausing.
  T finish() && {
    Run run;
    begin(run);
    while (run.next) run.next.resume();
    return result();
  }

  [[nodiscard]] static bool await_ready() { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> parent) {
    const detail::PromiseBase& outer = parent.promise();
    detail::PromiseBase& inner = handle_.promise();
    inner.parent = parent;
    inner.start = outer.start + (outer.width * inner.start);
    inner.width *= outer.width;
    begin(*outer.run);
  }
  T await_resume() { return result(); }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

/// `done` out of `total`, as a share.
[[nodiscard]] inline double share_of(size_t done, size_t total) {
  return total == 0 ? 1 : static_cast<double>(done) / static_cast<double>(total);
}

}  // namespace granulearn
