#include "data/schema/sightings.hpp"

#include "base/random.hpp"
#include "data/schema/labels.hpp"

namespace granulearn {
namespace {

// With m bits, k of them for each of n values, the error rate is (1 - exp(-k n / m))^k.
constexpr size_t kBits = size_t{1} << 20U;
constexpr size_t kBitsPerValue = 3;
constexpr size_t kMostValues = 100'000;

}  // namespace

bool Sightings::recurs(std::string_view value) {
  if (bits_.empty() || values_ >= kMostValues) {
    bits_.assign(kBits / 8, 0);
    values_ = 0;
  }
  Random places(fingerprint(value));
  bool seen = true;
  for (size_t k = 0; k < kBitsPerValue; ++k) {
    const size_t place = places.below(kBits);
    const auto bit = static_cast<std::uint8_t>(1U << (place % 8));
    seen &= (bits_[place / 8] & bit) != 0;
    bits_[place / 8] |= bit;
  }
  values_ += seen ? 0 : 1;
  return seen;
}

void Sightings::persist(Archive& archive) {
  archive(bits_, values_);
  archive.require(bits_.empty() || bits_.size() == kBits / 8);
}

}  // namespace granulearn
