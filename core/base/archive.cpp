#include "base/archive.hpp"

#include <cstring>

#include "base/error.hpp"

namespace granulearn {

void Archive::require(bool holds) const {
  if (reading_ && !holds) {
    fail(Code::kInvalidModel, {"The model file is damaged. Save or copy it again."});
  }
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
