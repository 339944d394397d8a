#include "base/task.hpp"

#include <doctest/doctest.h>

#include <memory>
#include <vector>

#include "base/spread.hpp"
#include "support/errors.hpp"

namespace granulearn {
namespace {

Task<int> count_to(int last, std::shared_ptr<int> held = nullptr) {
  for (int i = 1; i <= last; ++i) co_await Progress{static_cast<double>(i) / last};
  if (last == 13) fail(Code::kInvalidData, {"unlucky"});
  co_return last + (held ? *held : 0);
}

Task<int> two_counts(int first, std::shared_ptr<int> held = nullptr) {
  const int a = co_await count_to(first, held).during(0, 0.5);
  co_return a + co_await count_to(2).during(0.5, 1);
}

struct Squares {
  static constexpr std::string_view kName = "squares";
  using Result = double;
  double offset = 0;

  Task<double> run(size_t part) const { co_return offset + static_cast<double>(part * part); }
  void persist(Archive& archive) { archive(offset); }
};

TEST_CASE("an inner task's progress is scaled to its part of the whole") {
  Task<int> task = two_counts(2);
  Run run;
  std::vector<double> seen;
  for (task.begin(run); run.next; run.next.resume()) {
    if (seen.empty() || seen.back() != run.progress) seen.push_back(run.progress);
  }
  CHECK(seen == std::vector<double>{0, 0.25, 0.5, 0.75, 1});
  CHECK(task.result() == 4);
}

TEST_CASE("an inner task's error reaches the caller") {
  CHECK(failure_of([] { return two_counts(13).finish(); }) == "invalid_data: unlucky");
}

TEST_CASE("dropping a paused task frees what its inner tasks hold") {
  const auto held = std::make_shared<int>(1);
  {
    Task<int> task = two_counts(100, held);
    Run run;
    task.begin(run);
    for (int i = 0; i < 5; ++i) run.next.resume();
    CHECK(held.use_count() > 1);
  }
  CHECK(held.use_count() == 1);
}

TEST_CASE("parts give the same results in place and through a driver") {
  const Squares work{.offset = 0.5};
  auto task = spread(work, 4);
  Run run{.spreads = true};
  int batches = 0;
  for (task.begin(run); run.next; run.next.resume()) {
    Batch* batch = std::exchange(run.batch, nullptr);
    if (batch == nullptr) continue;
    ++batches;
    const auto copy = from_bytes<Squares>(batch->work);
    for (size_t i = 0; i < batch->count; ++i)
      batch->results.push_back(to_bytes(copy.run(i).finish()));
  }
  CHECK(batches == 1);
  const std::vector<double> expected{0.5, 1.5, 4.5, 9.5};
  CHECK(task.result() == expected);
  CHECK(spread(work, 4).finish() == expected);
}

}  // namespace
}  // namespace granulearn
