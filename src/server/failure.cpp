#include "server/failure.h"

#include <new>
#include <stdexcept>
#include <string>
#include <system_error>

namespace sw {

Diagnostic diagnose(const std::exception& error) noexcept {
  try {
    if (const auto* known = dynamic_cast<const SqlError*>(&error)) return known->diagnostic();
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    if (system != nullptr && system->code() == std::errc::resource_unavailable_try_again) {
      return {.state = SqlState::kInsufficientResources, .message = error.what()};
    }
    if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr &&
        dynamic_cast<const std::length_error*>(&error) == nullptr) {
      return {.state = SqlState::kInternalError, .message = error.what()};
    }
  } catch (const std::bad_alloc&) {
    // There is no room to say more.
  }
  // The message is short enough to be stored within its string.
  return {.state = SqlState::kOutOfMemory, .message = "out of memory"};
}

SqlError too_many_clients() {
  return {SqlState::kTooManyConnections, "sorry, too many clients already"};
}

bool concerns_operator(SqlState state) {
  const std::string code = to_string(state);
  return code.starts_with("53") || code.starts_with("58") || code.starts_with("XX");
}

}  // namespace sw
