#include "data/file/scanner.hpp"

namespace granulearn {

void Body::resize(size_t size) {
  room = size;
  for (CellSink& sink : sinks) {
    if (!sink.numbers.empty()) sink.numbers.resize(room, kMissing);
    if (!sink.codes.empty()) sink.codes.resize(room, kNoCode);
  }
}

[[gnu::noinline]] void Body::open_numbers(CellSink& sink) const {
  sink.numbers.reserve(capacity);
  sink.numbers.resize(room, kMissing);
}

[[gnu::noinline]] void Body::open_codes(CellSink& sink) const {
  sink.codes.reserve(capacity);
  sink.codes.resize(room, kNoCode);
}

}  // namespace granulearn
