#include "api/parts.hpp"

#include "base/error.hpp"
#include "eval/folds.hpp"
#include "eval/tuning.hpp"
#include "qfam/fit/members.hpp"

namespace granulearn::api {
namespace {

template <class Work>
Task<Value> run(Bytes bytes, size_t index) {
  const Work work = from_bytes<Work>(std::exchange(bytes, {}));
  co_return to_bytes(co_await work.run(index));
}

}  // namespace

Task<Value> run_part(std::string_view name, Bytes work, size_t index) {
  if (name == Folds::kName) return run<Folds>(std::move(work), index);
  if (name == Trials::kName) return run<Trials>(std::move(work), index);
  if (name == qfam::MemberTraining::kName) return run<qfam::MemberTraining>(std::move(work), index);
  fail(Code::kInternal, {"There is no work named ", name, "."});
}

}  // namespace granulearn::api
