// The byte encoding of model files and of work sent to other threads (docs/model-file.md).
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace granulearn {

static_assert(std::endian::native == std::endian::little);

using Bytes = std::vector<std::uint8_t>;

/// Writes or reads, so that a type lists its state once:
///
///     void persist(Archive& archive) {
///       archive(rows_, weights_);
///       if (archive.reading()) archive.require(weights_.size() == rows_);
///     }
///
/// What is read is untrusted. Lengths are checked here; `persist` must `require` everything else
/// that the type's code relies on, enum values included. `size_t` is stored in 4 bytes on every
/// platform, so store 64-bit numbers as `unsigned long long` or `double`.
class Archive {
 public:
  /// What a writer keeps. State that holds training rows, or describes only a few, is private.
  enum class Keep : std::uint8_t { kEverything, kPublic };

  explicit Archive(Keep keep = Keep::kEverything) : keep_(keep) {}
  explicit Archive(std::span<const std::uint8_t> source) : source_(source), reading_(true) {}

  [[nodiscard]] bool reading() const { return reading_; }
  /// Whether what is being written must be safe to publish.
  [[nodiscard]] bool publishing() const { return keep_ == Keep::kPublic; }
  [[nodiscard]] size_t unread() const { return source_.size(); }
  [[nodiscard]] Bytes take() { return std::move(written_); }

  /// Refuses the bytes being read as damaged unless `holds`. Does nothing while writing.
  void require(bool holds) const;

  void operator()(auto&... values) { (item(values), ...); }

  /// Passes `values` under a tag of four letters and a length. Sections nest, and one that is read
  /// must use up exactly its bytes.
  void section(std::string_view tag, auto&... values) { require(optional_section(tag, values...)); }

  /// The same, but a reader that finds another tag, or none, leaves `values` alone and says false.
  /// This is how a release adds to a format without a migration.
  bool optional_section(std::string_view tag, auto&... values) {
    const std::optional<size_t> mark = open(tag);
    if (!mark) return false;
    (item(values), ...);
    close(*mark);
    return true;
  }

  /// An optional section that is left out of a file for publishing. Says whether it was passed.
  bool private_section(std::string_view tag, auto&... values) {
    return !publishing() && optional_section(tag, values...);
  }

 private:
  /// Passes a section's head. The mark is where its body starts when writing, and how many bytes
  /// follow its body when reading.
  std::optional<size_t> open(std::string_view tag);
  void close(size_t mark);

  template <class T>
  static constexpr bool kPlain = (std::is_arithmetic_v<T> || std::is_enum_v<T>) &&
                                 !std::is_same_v<T, size_t> && !std::is_same_v<T, bool>;

  void raw(void* data, size_t size);
  /// Passes a length, and checks that so many items of at least `item_size` bytes can follow.
  size_t length(size_t count, size_t item_size);

  void item(size_t& value);
  void item(bool& value);
  void item(std::string& text);

  template <class T>
  void item(T& value) {
    if constexpr (kPlain<T>) {
      raw(&value, sizeof(T));
    } else {
      value.persist(*this);
    }
  }

  template <class T>
  void item(std::optional<T>& value) {
    bool present = value.has_value();
    item(present);
    if (!present) return value.reset();
    item(value ? *value : value.emplace());
  }

  template <class T>
  void item(std::vector<T>& values) {
    if constexpr (kPlain<T>) {
      values.resize(length(values.size(), sizeof(T)));
      raw(values.data(), values.size() * sizeof(T));
    } else {
      // Grown item by item, so that a forged length cannot claim memory that no bytes back.
      const size_t count = length(values.size(), 1);
      if (reading_) values.clear();
      for (size_t i = 0; i < count; ++i) item(reading_ ? values.emplace_back() : values[i]);
    }
  }

  Bytes written_;
  std::span<const std::uint8_t> source_;
  bool reading_ = false;
  Keep keep_ = Keep::kEverything;
};

template <class T>
[[nodiscard]] Bytes to_bytes(const T& value) {
  Archive archive;
  archive(const_cast<T&>(value));  // Writing changes nothing.
  return archive.take();
}

template <class T>
[[nodiscard]] T from_bytes(std::span<const std::uint8_t> bytes) {
  Archive archive(bytes);
  T value{};
  archive(value);
  archive.require(archive.unread() == 0);
  return value;
}

}  // namespace granulearn
