// The global stage's curves, pairs and words, in the user's names and units.
#pragma once

#include "base/value.hpp"
#include "data/schema/schema.hpp"
#include "global/additive.hpp"
#include "global/problem.hpp"

namespace granulearn {

/// A model's global stage, and how its scores become predictions. Classes need only `stage`.
struct GlobalPart {
  const global::Additive* stage = nullptr;  ///< Null or empty if the model has none.
  global::Link link = global::Link::kIdentity;
  double typical = 0;  ///< A typical row's score, on the scale of the link.
  double unit = 1;  ///< What the inverse of the link is multiplied by, to give the target's units.
};

/// The `GlobalStage` of wasm/src/types/global.ts.
[[nodiscard]] Value describe_global(const GlobalPart& part, const Schema& schema);

}  // namespace granulearn
