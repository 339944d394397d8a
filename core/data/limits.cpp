#include "data/limits.hpp"

#include "base/error.hpp"

namespace granulearn {
namespace {

void require_at_most(double count, double limit, const char* what) {
  if (count <= limit) return;
  fail(Code::kLimitExceeded,
       {"The data has ", count, " ", what, ", and the limit is ", limit, ". Use a part of it."});
}

}  // namespace

void require_file_size(double bytes) { require_at_most(bytes, 1e9, "bytes"); }

void require_shape(double rows, double columns) {
  require_at_most(columns, kMaxColumns, "columns");
  require_at_most(rows, 1e8, "rows");
  require_at_most(rows * columns, 3e8, "cells");
}

}  // namespace granulearn
