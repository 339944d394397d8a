// A fit that goes on a little with each row of a stream.
#pragma once

#include <memory>
#include <optional>

#include "base/task.hpp"
#include "iim/stream/memory.hpp"

namespace granulearn::iim {

/// It holds nothing that the result depends on. A copy, or one in a loaded model, has not begun,
/// and catches up; so how the work falls on the rows never shows in a model.
class Refit {
 public:
  struct Job {
    const std::vector<Example>* memory = nullptr;  ///< It must not change until the fit ends.
    std::span<const InputKind> kinds;
    double since = 0;  ///< Rows that arrived earlier are left out.
    const Options* options = nullptr;
  };

  Refit() = default;
  Refit(const Refit& /*other*/) {}
  Refit(Refit&& other) noexcept { other.cancel(); }
  Refit& operator=(const Refit& other) {
    if (this != &other) cancel();
    return *this;
  }
  Refit& operator=(Refit&& other) noexcept {
    other.cancel();
    cancel();
    return *this;
  }
  ~Refit() = default;

  /// Does one row's share, where `done` of the `rows` that the fit may take have passed.
  void advance(const Job& job, double done, double rows);
  /// Empty if the rows cannot be fitted.
  [[nodiscard]] std::optional<Iim> finish(const Job& job);
  void cancel() { running_.reset(); }

 private:
  struct Running {
    Task<std::optional<Iim>> task;
    Run run;
  };

  Run& run_of(const Job& job);

  std::unique_ptr<Running> running_;
};

}  // namespace granulearn::iim
