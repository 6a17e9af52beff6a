#pragma once

#include <cstdint>

namespace sw {

// Whoever knows this may cancel the session's running statement.
struct CancelKey {
  // Names the session in views and functions. It is no process's id.
  std::int32_t pid = 0;
  std::uint32_t secret = 0;
};

}  // namespace sw
