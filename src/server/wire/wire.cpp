#include "server/wire/wire.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "server/wire/message_types.h"

namespace sw {
namespace {

bool may_be_large(char type) {
  using namespace from_client;
  return type == kQuery || type == kParse || type == kBind || type == kCopyData ||
         type == kFunctionCall;
}

}  // namespace

Bytes Wire::read_startup_packet() { return read_body(kMaxSmallMessageBytes); }

Message Wire::read(std::size_t max_bytes) {
  link_.fail_if_terminated();
  const char type = take(1).front();
  return {type, read_body(may_be_large(type) ? max_bytes : kMaxSmallMessageBytes)};
}

Bytes Wire::read_body(std::size_t max_bytes) {
  const std::size_t length = MessageReader(take(4)).uint32();
  if (length < 4 || length - 4 > max_bytes) {
    link_.fail(SqlError(SqlState::kProtocolViolation, "invalid message length")
                   .detail(fmt::format("The message claims {} bytes; the limit is {}.", length,
                                       max_bytes)));
  }
  return take(length - 4);
}

Bytes Wire::take(std::size_t size) {
  while (input_end_ - input_begin_ < size) receive_more(size);
  const Bytes taken(input_.get() + input_begin_, size);
  input_begin_ += size;
  return taken;
}

void Wire::receive_more(std::size_t wanted) {
  const std::size_t held = input_end_ - input_begin_;
  if (held == 0) {
    // An idle connection gives back what a large message took.
    move_input_to(wanted <= 4 ? kInputBytes : input_capacity_);
  } else if (input_end_ == input_capacity_) {
    move_input_to(std::max(kInputBytes, std::min(wanted, 2 * held)));
  }

  input_end_ += link_.receive({input_.get() + input_end_, input_capacity_ - input_end_});
}

void Wire::move_input_to(std::size_t capacity) {
  const Bytes held(input_.get() + input_begin_, input_end_ - input_begin_);
  if (capacity == input_capacity_) {
    std::memmove(input_.get(), held.data(), held.size());
  } else {
    std::unique_ptr<char[]> resized(new (std::nothrow) char[capacity]);
    if (!resized) link_.fail(SqlError(SqlState::kOutOfMemory, "out of memory"));
    held.copy(resized.get(), held.size());
    input_ = std::move(resized);
    input_capacity_ = capacity;
  }
  input_begin_ = 0;
  input_end_ = held.size();
}

}  // namespace sw
