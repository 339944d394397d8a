#include "data/names.hpp"

#include "base/error.hpp"
#include "base/spelling.hpp"

namespace granulearn {
namespace {

constexpr std::int32_t kSeveral = -2;

/// Files the names that are not yet `paired` under their folded spelling. Gives, for each code in
/// `spellings`, the one name that has it.
std::vector<std::int32_t> owners(const Strings& names, const std::vector<std::int32_t>& paired,
                                 Dictionary& spellings) {
  std::vector<std::int32_t> out;
  for (size_t i = 0; i < names.size(); ++i) {
    if (paired[i] != kNoCode) continue;
    const std::int32_t code = spellings.add(folded(names[i]));
    out.resize(spellings.size(), kNoCode);
    out[code] = out[code] == kNoCode ? static_cast<std::int32_t>(i) : kSeveral;
  }
  return out;
}

}  // namespace

std::vector<std::int32_t> match_names(const Strings& wanted, const Strings& present) {
  std::vector<std::int32_t> places(wanted.size(), kNoCode);
  std::vector<std::int32_t> takers(present.size(), kNoCode);
  Dictionary exact;
  for (size_t i = 0; i < present.size(); ++i) exact.add(present[i]);
  size_t found = 0;
  for (size_t i = 0; i < wanted.size(); ++i) {
    places[i] = exact.find(wanted[i]);
    if (places[i] == kNoCode) continue;
    takers[places[i]] = static_cast<std::int32_t>(i);
    ++found;
  }
  if (found == wanted.size() || found == present.size()) return places;

  Dictionary spellings;
  const std::vector<std::int32_t> seekers = owners(wanted, places, spellings);
  const std::vector<std::int32_t> offers = owners(present, takers, spellings);
  for (size_t code = 0; code < seekers.size() && code < offers.size(); ++code) {
    if (seekers[code] >= 0 && offers[code] >= 0) places[seekers[code]] = offers[code];
  }
  return places;
}

size_t find_name(const Strings& present, std::string_view name, std::string_view who) {
  for (size_t i = 0; i < present.size(); ++i) {
    if (present[i] == name) return i;
  }
  Strings wanted;
  wanted.push_back(name);
  const std::int32_t place = match_names(wanted, present)[0];
  if (place == kNoCode) {
    fail(Code::kMissingColumn, {who, " names the column ", in_quotes(name), ", which is not among ",
                                listed(present), "."});
  }
  return place;
}

std::string listed(const Strings& words) {
  constexpr size_t kMost = 20;
  std::string out;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i == kMost) return concat({out, " and ", words.size() - i, " more"});
    out += concat({i == 0 ? "" : ", ", in_quotes(words[i])});
  }
  return out.empty() ? "none" : out;
}

std::string default_name(size_t position) { return concat({"column", position + 1}); }

}  // namespace granulearn
