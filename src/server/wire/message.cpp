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

Bytes MessageReader::terminated_bytes() {
  const std::size_t size = rest_.find('\0');
  if (size == Bytes::npos)
    throw SqlError(SqlState::kProtocolViolation, "invalid string in message");
  const std::string_view text = rest_.substr(0, size);
  rest_.remove_prefix(size + 1);
  return text;
}

std::string_view MessageReader::string() {
  const std::string_view text = terminated_bytes();
  check_utf8(text);
  return text;
}

std::string_view MessageReader::string(Encoding encoding, std::string& storage) {
  if (encoding == Encoding::kUtf8) return string();
  storage.clear();
  convert_to_utf8(encoding, terminated_bytes(), storage);
  return storage;
}

void MessageReader::expect_end() const {
  if (!rest_.empty()) throw SqlError(SqlState::kProtocolViolation, "invalid message format");
}

MessageWriter& MessageWriter::converted(std::string_view text) {
  while (!text.empty()) {
    const std::string_view character = text.substr(0, utf8_char_size(text.front()));
    text.remove_prefix(character.size());
    try {
      check_utf8(character);
      convert_from_utf8(encoding_, character, out_);
    } catch (const SqlError&) {
      byte('?');
    }
  }
  return *this;
}

void MessageWriter::throw_too_long() {
  throw SqlError(SqlState::kProgramLimitExceeded, "row is too large to send")
      .detail("A message may take at most 2 GB.");
}

}  // namespace sw
