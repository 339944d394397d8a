#include "global/table.hpp"

#include <cassert>
#include <cmath>
#include <utility>

#include "base/leb128.hpp"

namespace granulearn::global {
namespace {

/// Multiples of the step that a weight may be. Their differences are exact in a float.
constexpr float kMostSteps = 0x1p22F;
/// Packed zeros take no bytes, so a forged file could claim any size. No fit makes a table so
/// large.
constexpr std::uint64_t kMostPacked = 1U << 25U;

void add_scaled(std::span<float> to, float factor, const float* from) {
  float* at = to.data();
  float* const end = at + to.size();
  for (; at + lanes::kFloats <= end; at += lanes::kFloats, from += lanes::kFloats)
    lanes::store(at, lanes::load(at) + (factor * lanes::load(from)));
  for (; at < end; ++at, ++from) *at += factor * *from;
}

}  // namespace

bool Table::is_zero() const {
  return std::ranges::all_of(weights_, [](float weight) { return weight == 0; });
}

void Table::widen(size_t width, size_t shift) {
  assert(width >= width_ + shift);
  Table wider(rows(), width);
  for (size_t i = 0; i < rows(); ++i) std::copy_n(row(i), width_, wider.row(i) + shift);
  *this = std::move(wider);
}

void Table::add(const Table& other, float factor) {
  assert(other.weights_.size() == weights_.size());
  add_scaled(weights_, factor, other.weights_.data());
  step_ = 0;
}

void Table::add_to_row(size_t i, const float* weights, float factor) {
  add_scaled({row(i), width_}, factor, weights);
  step_ = 0;
}

void Table::round_to(float step) {
  step_ = step;
  for (float& weight : weights_) {
    // Adding 0 turns -0 into 0, as unpacking would.
    weight = (std::clamp(std::rint(weight / step), -kMostSteps, kMostSteps) * step) + 0.0F;
  }
}

// Output by output, each weight that is not 0 is written as the count of zeros before it and its
// own count of steps, with the sign in the lowest bit. A smooth table is first differenced.
Bytes Table::pack(bool smooth) const {
  Bytes packed;
  std::uint32_t zeros = 0;
  for (size_t k = 0; k < width_; ++k) {
    for (size_t i = 0, count = rows(); i < count; ++i) {
      const float steps = (row(i)[k] - (smooth && i > 0 ? row(i - 1)[k] : 0)) / step_;
      if (steps == 0) {
        ++zeros;
        continue;
      }
      put_leb128(packed, std::exchange(zeros, 0));
      put_leb128(packed, static_cast<std::uint32_t>(2 * std::abs(steps)) - (steps < 0 ? 1 : 0));
    }
  }
  return packed;
}

void Table::unpack(const Archive& archive, const Bytes& packed, bool smooth) {
  const size_t count = rows();
  std::uint64_t place = 0;
  for (size_t at = 0; at < packed.size(); ++place) {
    place += take_leb128(archive, packed, at);
    const std::uint64_t code = take_leb128(archive, packed, at);
    archive.require(place < weights_.size());
    const std::uint64_t steps = (code / 2) + (code % 2);
    row(place % count)[place / count] =
        static_cast<float>(steps) * (code % 2 == 1 ? -step_ : step_);
  }
  for (size_t i = width_; smooth && i < weights_.size(); ++i) weights_[i] += weights_[i - width_];
}

void Table::persist(Archive& archive, bool smooth) {
  size_t count = rows();
  archive(width_, count, step_);
  archive.require(width_ > 0 && (step_ == 0 || std::uint64_t{count} * width_ <= kMostPacked));
  if (step_ == 0) {
    archive(weights_);
  } else {
    Bytes packed = archive.reading() ? Bytes() : pack(smooth);
    archive(packed);
    if (archive.reading()) {
      weights_.assign(count * width_, 0);
      unpack(archive, packed, smooth);
    }
  }
  archive.require(weights_.size() == std::uint64_t{count} * width_ && step_ >= 0);
  for (const float weight : weights_) archive.require(std::abs(weight) < 1e15F);
}

}  // namespace granulearn::global
