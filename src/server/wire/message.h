// The fields of protocol messages. Numbers are big-endian, and strings end with a zero byte.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "types/encoding.h"

namespace sw {

// Reads a message's body. Whatever does not fit it throws 08P01.
class MessageReader {
 public:
  explicit MessageReader(Bytes body) : rest_(body) {}

  char byte() { return bytes(1).front(); }
  std::uint16_t uint16() { return __builtin_bswap16(load<std::uint16_t>(bytes(2).data())); }
  std::uint32_t uint32() { return __builtin_bswap32(load<std::uint32_t>(bytes(4).data())); }
  std::int32_t int32() { return static_cast<std::int32_t>(uint32()); }
  Bytes bytes(std::size_t size);
  // Throws 22021 unless it is UTF-8.
  std::string_view string();
  // In UTF-8, for which it may use `storage`.
  std::string_view string(Encoding encoding, std::string& storage);
  Bytes rest() { return bytes(rest_.size()); }

  void expect_end() const;

 private:
  Bytes terminated_bytes();

  Bytes rest_;
};

// Appends one message to a buffer. Unless finish() is called, as when a value fails to convert,
// the message is taken back, so the buffer only ever keeps whole messages.
class MessageWriter {
 public:
  MessageWriter(std::string& out, char type, Encoding encoding = Encoding::kUtf8)
      : out_(out), start_(out.size()), encoding_(encoding) {
    const char header[] = {type, 0, 0, 0, 0};
    out_.append(header, sizeof header);
  }
  MessageWriter(const MessageWriter&) = delete;
  MessageWriter& operator=(const MessageWriter&) = delete;
  ~MessageWriter() {
    if (!is_finished_) out_.resize(start_);
  }

  MessageWriter& byte(char value) {
    out_.push_back(value);
    return *this;
  }
  MessageWriter& int16(std::integral auto value) {
    ByteWriter(out_).fixed(__builtin_bswap16(static_cast<std::uint16_t>(value)));
    return *this;
  }
  MessageWriter& int32(std::integral auto value) {
    ByteWriter(out_).fixed(__builtin_bswap32(static_cast<std::uint32_t>(value)));
    return *this;
  }
  MessageWriter& bytes(Bytes value) {
    out_.append(value);
    return *this;
  }
  // A character that the encoding lacks becomes a question mark, so an error can always be sent.
  MessageWriter& string(std::string_view value) {
    value = value.substr(0, value.find('\0'));
    return (encoding_ == Encoding::kUtf8 ? bytes(value) : converted(value)).byte('\0');
  }
  // Writes whatever `append` adds to the buffer, preceded by its length.
  template <typename Append>
  void sized(Append append) {
    const std::size_t length_at = out_.size();
    int32(0);
    append(out_);
    patch_length(length_at, out_.size() - length_at - 4);
  }

  void finish() {
    patch_length(start_ + 1, out_.size() - start_ - 1);
    is_finished_ = true;
  }

 private:
  MessageWriter& converted(std::string_view text);
  void patch_length(std::size_t at, std::size_t length) {
    if (length > INT32_MAX) throw_too_long();
    store(&out_[at], __builtin_bswap32(static_cast<std::uint32_t>(length)));
  }
  [[noreturn]] static void throw_too_long();

  std::string& out_;
  std::size_t start_;
  Encoding encoding_;
  bool is_finished_ = false;
};

}  // namespace sw
