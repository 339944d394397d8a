#pragma once

#include <cstdint>
#include <string_view>

#include "base/archive.hpp"

namespace granulearn {

/// Which values a stream has had lately, in fixed memory: a Bloom filter (Bloom, "Space/time
/// trade-offs in hash coding with allowable errors", CACM 13(7), 1970) that starts afresh when it
/// is full. It takes no memory until it is first used.
class Sightings {
 public:
  /// Notes the value, and says whether it was seen before. A new one passes for seen at most 1.5%
  /// of the time.
  bool recurs(std::string_view value);

  void persist(Archive& archive);

 private:
  Bytes bits_;
  size_t values_ = 0;
};

}  // namespace granulearn
