#include "server/wire/message.h"

#include "base/sql_error.h"
#include "types/utf8.h"

namespace sw {

Bytes MessageReader::bytes(std::size_t size) {
  if (size > rest_.size()) {
    throw SqlError(SqlState::kProtocolViolation, "insufficient data left in message");
  }
  const Bytes taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

std::string_view MessageReader::string() {
  const std::size_t size = rest_.find('\0');
  if (size == Bytes::npos)
    throw SqlError(SqlState::kProtocolViolation, "invalid string in message");
  const std::string_view text = rest_.substr(0, size);
  rest_.remove_prefix(size + 1);
  check_utf8(text);
  return text;
}

void MessageReader::expect_end() const {
  if (!rest_.empty()) throw SqlError(SqlState::kProtocolViolation, "invalid message format");
}

void MessageWriter::throw_too_long() {
  throw SqlError(SqlState::kProgramLimitExceeded, "row is too large to send")
      .detail("A message may take at most 2 GB.");
}

}  // namespace sw
