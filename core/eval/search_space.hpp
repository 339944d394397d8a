#pragma once

#include <vector>

#include "model/recipe.hpp"

namespace granulearn {

/// Up to `count` different settings for `tune` to try, each an object of options. The first is
/// empty: the defaults. Those that change fewer options come earlier. Options that `fixed` gives
/// are not searched. `resolved` is the options of a model fitted at the defaults, around which some
/// of the search is laid out.
[[nodiscard]] std::vector<Value> settings_to_try(const Recipe& recipe, const Value& fixed,
                                                 const Value& resolved, size_t count);

}  // namespace granulearn
