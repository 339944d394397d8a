// What the core borrows from the JavaScript host, to spare the download: see wasm/src/host.ts.
#include <emscripten/em_js.h>

#include <cstdint>
#include <new>
#include <string>

#include "base/decimal.hpp"
#include "base/spelling.hpp"
#include "base/value.hpp"

// Replaces `value` with the answer. False if the heap has no room for it.
EM_JS(bool, ask_host, (int service, granulearn::Value* value, int digits),
      { return Module["serve"](service, value, digits); });

namespace granulearn {
namespace {

/// In the order of the list in host.ts.
enum class Service : std::uint8_t { kCompose, kFold, kFromDecimal, kToDecimal };

Value ask(Service service, Value value, int digits = 0) {
  if (!ask_host(static_cast<int>(service), &value, digits)) throw std::bad_alloc();
  return value;
}

[[gnu::constructor]] void lend_unicode() {
  normalize_unicode = [](std::string_view text, bool lower) {
    return ask(lower ? Service::kFold : Service::kCompose, text).take<std::string>();
  };
}

}  // namespace

double from_decimal(std::string_view text) { return ask(Service::kFromDecimal, text).as<double>(); }

std::string to_decimal(double value, int digits) {
  return ask(Service::kToDecimal, value, digits).take<std::string>();
}

}  // namespace granulearn
