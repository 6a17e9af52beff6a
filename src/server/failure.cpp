#include "server/failure.h"

#include <new>
#include <stdexcept>

namespace sw {

Diagnostic diagnose(const std::exception& error) {
  if (const auto* known = dynamic_cast<const SqlError*>(&error)) return known->diagnostic();
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
      dynamic_cast<const std::length_error*>(&error) != nullptr) {
    return {.state = SqlState::kOutOfMemory, .message = "out of memory"};
  }
  return {.state = SqlState::kInternalError, .message = error.what()};
}

SqlError too_many_clients() {
  return {SqlState::kTooManyConnections, "sorry, too many clients already"};
}

bool concerns_operator(SqlState state) {
  const std::string code = to_string(state);
  return code.starts_with("53") || code.starts_with("58") || code.starts_with("XX");
}

}  // namespace sw
