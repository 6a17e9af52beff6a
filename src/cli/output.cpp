#include "cli/output.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/sql_error.h"
#include "cli/interrupt_key.h"

namespace sw {
namespace {

[[noreturn]] void throw_unwritable_output() {
  const std::string reason = std::generic_category().message(errno);
  std::clearerr(stdout);
  InterruptKey::check();
  throw SqlError(SqlState::kIoError, "could not write the output: " + reason);
}

}  // namespace

void write_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) throw_unwritable_output();
}

void flush_output() {
  if (std::fflush(stdout) != 0) throw_unwritable_output();
}

}  // namespace sw
