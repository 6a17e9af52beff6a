#include "cli/output.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/sql_error.h"

namespace sw {
namespace {

SqlError unwritable_output() {
  const std::string reason = std::generic_category().message(errno);
  std::clearerr(stdout);
  return {SqlState::kIoError, "could not write the output: " + reason};
}

}  // namespace

void write_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) throw unwritable_output();
}

void flush_output() {
  if (std::fflush(stdout) != 0) throw unwritable_output();
}

}  // namespace sw
