// Matching columns by name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/strings.hpp"

namespace granulearn {

/// For each of `wanted`, its place in `present`, or `kNoCode`. Exact names win. Of the rest, two
/// that differ in letter case, accents or spacing match if neither has a rival.
[[nodiscard]] std::vector<std::int32_t> match_names(const Strings& wanted, const Strings& present);

/// The place of `name` in `present`. Fails with a message that says `who` asked for it.
[[nodiscard]] size_t find_name(const Strings& present, std::string_view name, std::string_view who);

/// The first few, in quotes.
[[nodiscard]] std::string listed(const Strings& words);

/// The name of a column that came without one.
[[nodiscard]] std::string default_name(size_t position);

}  // namespace granulearn
