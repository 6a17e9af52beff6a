#include "base/check.h"

#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>

namespace sw {

void panic(std::string_view reason, std::source_location where) {
  fmt::print(stderr, "sapwood: PANIC: {} ({}:{})\n", reason, where.file_name(), where.line());
  std::abort();
}

}  // namespace sw
