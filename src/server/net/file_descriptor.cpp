#include "server/net/file_descriptor.h"

#include <cerrno>
#include <string>
#include <system_error>

#include <unistd.h>

namespace sw {

FileDescriptor::~FileDescriptor() {
  if (is_open()) ::close(fd_);
}

SqlError system_call_error(std::string_view action, std::string_view object) {
  const std::string reason = std::generic_category().message(errno);
  return {SqlState::kSystemError, fmt::format("could not {} {}: {}", action, object, reason)};
}

}  // namespace sw
