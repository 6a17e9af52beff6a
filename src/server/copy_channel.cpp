#include "server/copy_channel.h"

#include "server/wire/message_types.h"

namespace sw {

void CopyChannel::begin_input(bool is_binary, std::size_t column_count) {
  announce(to_client::kCopyInResponse, is_binary, column_count);
  wire_.flush();
  is_receiving_ = true;
}

std::optional<Bytes> CopyChannel::read() {
  while (is_receiving_) {
    const Message message = wire_.read();
    switch (message.type) {
      case from_client::kCopyData:
        return message.body();
      case from_client::kCopyDone:
        is_receiving_ = false;
        break;
      case from_client::kCopyFail:
        throw SqlError(
            SqlState::kQueryCanceled,
            fmt::format("COPY from stdin failed: {}", MessageReader(message.body()).string()));
      case from_client::kFlush:
      case from_client::kSync:
        // A driver sends these after Execute, not knowing that the statement is a COPY.
        break;
      default:
        wire_.link().fail(
            SqlError(SqlState::kProtocolViolation,
                     fmt::format("unexpected message type 0x{:02X} during COPY from stdin",
                                 static_cast<unsigned char>(message.type))));
    }
  }
  return std::nullopt;
}

void CopyChannel::begin_output(bool is_binary, std::size_t column_count) {
  announce(to_client::kCopyOutResponse, is_binary, column_count);
}

void CopyChannel::write(Bytes row) {
  wire_.begin(to_client::kCopyData).bytes(row).finish();
  wire_.flush_if_full(Cancellable::kYes);
}

void CopyChannel::end_output() { wire_.begin(to_client::kCopyDone).finish(); }

void CopyChannel::announce(char type, bool is_binary, std::size_t column_count) {
  const char format = is_binary ? 1 : 0;
  MessageWriter message = wire_.begin(type);
  message.byte(format).int16(column_count);
  for (std::size_t i = 0; i < column_count; ++i) message.int16(format);
  message.finish();
}

}  // namespace sw
