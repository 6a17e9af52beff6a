// Frames the messages of one connection, and buffers both ways. Output leaves when flushed or when
// much has gathered, so a round trip takes one recv and one send.
//
// The input buffer grows with the bytes that arrive, never with the length that a message claims.
#pragma once

#include <memory>
#include <new>
#include <optional>
#include <string>

#include "base/shortage.h"
#include "server/net/link.h"
#include "server/wire/message.h"

namespace sw {

// Its body lasts until the next read.
struct Message {
  char type = 0;
  // Nullopt if there was no memory for it. It has been skipped, so the next message can be read.
  std::optional<Bytes> held_body;

  // Throws std::bad_alloc if it is not held.
  Bytes body() const { return held_body ? *held_body : throw std::bad_alloc(); }
};

// Throws what its link throws, and 08P01 for an impossible length, which breaks the link.
class Wire {
 public:
  static constexpr std::size_t kMaxMessageBytes = std::size_t{1} << 30;
  // For messages that hold no query or data, and for all before authentication.
  static constexpr std::size_t kMaxSmallMessageBytes = 10'000;

  explicit Wire(Transport& transport) : link_(transport) {}

  Link& link() { return link_; }

  // The client's, for all text in both directions.
  Encoding encoding() const { return encoding_; }
  void set_encoding(Encoding encoding) { encoding_ = encoding; }

  // The first packets of a connection have no type.
  Bytes read_startup_packet();
  Message read(std::size_t max_bytes = kMaxMessageBytes);
  bool has_unread_input() const { return input_begin_ != input_end_; }

  MessageWriter begin(char type) { return {output_, type, encoding_}; }
  void send_untyped(Bytes bytes) { output_.append(bytes); }
  void flush() { link_.send(output_, Cancellable::kNo); }
  void flush_if_full(Cancellable cancellable) {
    if (output_.size() >= kFlushBytes) link_.send(output_, cancellable);
  }
  // Calls `write`, which adds whole messages that the client must get. If memory is short, they
  // take the place of the output that has gathered.
  template <typename Write>
  void insist(const Write& write) {
    try {
      write();
    } catch (const std::bad_alloc&) {
      flush();
      despite_shortage(write);
    }
  }

 private:
  static constexpr std::size_t kInputBytes = 16 * 1024;
  static constexpr std::size_t kFlushBytes = 32 * 1024;

  std::size_t read_length(std::size_t max_bytes);
  // Requires: `size` is at most kInputBytes.
  Bytes take_small(std::size_t size);
  // Nullopt if there is no memory to hold that much, and then nothing is taken.
  std::optional<Bytes> take(std::size_t size);
  void skip(std::size_t size);
  bool make_input_room(std::size_t wanted);
  bool move_input_to(std::size_t capacity);

  Link link_;
  Encoding encoding_ = Encoding::kUtf8;

  std::unique_ptr<char[]> input_;
  std::size_t input_capacity_ = 0;
  // The part of the buffer that has been received and not yet taken.
  std::size_t input_begin_ = 0;
  std::size_t input_end_ = 0;

  std::string output_;
};

}  // namespace sw
