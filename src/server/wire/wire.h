// Frames the messages of one connection, and buffers both ways. Output leaves when flushed or when
// much has gathered, so a round trip takes one recv and one send.
//
// The input buffer grows with the bytes that arrive, never with the length that a message claims.
#pragma once

#include <exception>
#include <memory>
#include <string>

#include "base/interrupt.h"
#include "base/sql_error.h"
#include "server/socket.h"
#include "server/wire/message.h"

namespace sw {

// Its body lasts until the next read.
struct Message {
  char type = 0;
  Bytes body;
};

// Reads and writes throw 08006 once the client has gone, and reads 08P01 for an impossible length.
// Either leaves the wire broken.
class Wire {
 public:
  static constexpr std::size_t kMaxMessageBytes = std::size_t{1} << 30;
  // For messages that hold no query or data, and for all before authentication.
  static constexpr std::size_t kMaxSmallMessageBytes = 10'000;

  explicit Wire(Socket& socket) : socket_(socket) {}

  // Waits for the client end when the session is terminated. Null for none.
  void watch(const Interrupt* interrupt) { interrupt_ = interrupt; }
  // Reads that go on past this time of monotonic_ms() throw `error`.
  void set_deadline(std::int64_t deadline_ms, SqlError error);
  void clear_deadline() { deadline_.reset(); }

  // The first packets of a connection have no type.
  Bytes read_startup_packet();
  Message read(std::size_t max_bytes = kMaxMessageBytes);

  MessageWriter begin(char type) { return {output_, type}; }
  void send_byte(char byte) { output_.push_back(byte); }
  void flush();
  void flush_if_full() {
    if (output_.size() >= kFlushBytes) flush();
  }

  // The conversation cannot go on, though a last error may still reach the client.
  bool is_broken() const { return is_broken_; }
  void mark_broken() { is_broken_ = true; }
  [[noreturn]] void fail(const SqlError& error);

 private:
  static constexpr std::size_t kInputBytes = 16 * 1024;
  static constexpr std::size_t kFlushBytes = 32 * 1024;

  struct Deadline {
    std::int64_t time_ms;
    SqlError error;
  };

  Bytes read_body(std::size_t max_bytes);
  Bytes take(std::size_t size);
  void receive_more(std::size_t wanted);
  void move_input_to(std::size_t capacity);
  void fail_if_terminated();

  Socket& socket_;
  const Interrupt* interrupt_ = nullptr;
  std::optional<Deadline> deadline_;
  bool is_broken_ = false;

  std::unique_ptr<char[]> input_;
  std::size_t input_capacity_ = 0;
  // The part of the buffer that has been received and not yet taken.
  std::size_t input_begin_ = 0;
  std::size_t input_end_ = 0;

  std::string output_;
};

}  // namespace sw
