#include "base/archive.hpp"

#include <cassert>
#include <cstring>

#include "base/error.hpp"

namespace granulearn {

void Archive::require(bool holds) const {
  if (reading_ && !holds) {
    fail(Code::kInvalidModel, {"The model file is damaged. Save or copy it again."});
  }
}

std::optional<size_t> Archive::open(std::string_view tag) {
  assert(tag.size() == 4);
  if (!reading_) {
    written_.insert(written_.end(), tag.begin(), tag.end());
    length(0, 1);
    return written_.size();
  }
  if (unread() < tag.size() || std::memcmp(source_.data(), tag.data(), tag.size()) != 0) return {};
  source_ = source_.subspan(tag.size());
  const size_t size = length(0, 1);
  return unread() - size;
}

void Archive::close(size_t mark) {
  if (reading_) return require(unread() == mark);
  const auto size = static_cast<std::uint32_t>(written_.size() - mark);
  std::memcpy(&written_[mark - sizeof size], &size, sizeof size);
}

void Archive::raw(void* data, size_t size) {
  if (size == 0) return;
  if (reading_) {
    require(size <= source_.size());
    std::memcpy(data, source_.data(), size);
    source_ = source_.subspan(size);
  } else {
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    written_.insert(written_.end(), bytes, bytes + size);
  }
}

size_t Archive::length(size_t count, size_t item_size) {
  item(count);
  require(count <= source_.size() / item_size);
  return count;
}

void Archive::item(size_t& value) {
  auto narrow = static_cast<std::uint32_t>(value);
  raw(&narrow, sizeof narrow);
  if (reading_) value = narrow;
}

void Archive::item(bool& value) {
  std::uint8_t byte = value ? 1 : 0;
  raw(&byte, 1);
  require(byte <= 1);
  if (reading_) value = byte == 1;
}

void Archive::item(std::string& text) {
  text.resize(length(text.size(), 1));
  raw(text.data(), text.size());
}

}  // namespace granulearn
