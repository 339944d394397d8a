#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace granulearn::api {

/// Objects that JavaScript refers to by number. No number is used twice.
template <class T>
class Handles {
 public:
  [[nodiscard]] int keep(std::unique_ptr<T> object) {
    entries_.push_back({.handle = ++last_, .object = std::move(object)});
    return last_;
  }

  /// Null once the object has been dropped.
  [[nodiscard]] T* find(int handle) {
    const auto entry = place_of(handle);
    return entry == entries_.end() ? nullptr : entry->object.get();
  }

  void drop(int handle) {
    const auto entry = place_of(handle);
    if (entry != entries_.end()) entries_.erase(entry);
  }

 private:
  struct Entry {
    int handle;
    std::unique_ptr<T> object;
  };

  auto place_of(int handle) {
    const auto entry = std::ranges::lower_bound(entries_, handle, {}, &Entry::handle);
    return entry != entries_.end() && entry->handle == handle ? entry : entries_.end();
  }

  std::vector<Entry> entries_;  ///< In the order of their handles.
  int last_ = 0;
};

}  // namespace granulearn::api
