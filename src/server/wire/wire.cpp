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

Bytes Wire::read_startup_packet() { return take_small(read_length(kMaxSmallMessageBytes)); }

Message Wire::read(std::size_t max_bytes) {
  link_.fail_if_terminated();
  const char type = take_small(1).front();
  const std::size_t size = read_length(may_be_large(type) ? max_bytes : kMaxSmallMessageBytes);
  const std::optional<Bytes> body = take(size);
  if (!body) skip(size);
  return {type, body};
}

std::size_t Wire::read_length(std::size_t max_bytes) {
  const std::size_t length = MessageReader(take_small(4)).uint32();
  if (length < 4 || length - 4 > max_bytes) {
    link_.mark_broken();
    throw SqlError(SqlState::kProtocolViolation, "invalid message length")
        .detail(fmt::format("The message claims {} bytes; the limit is {}.", length, max_bytes));
  }
  return length - 4;
}

Bytes Wire::take_small(std::size_t size) {
  if (const std::optional<Bytes> taken = take(size)) return *taken;
  // The connection has not even got its first buffer.
  link_.mark_broken();
  throw std::bad_alloc();
}

std::optional<Bytes> Wire::take(std::size_t size) {
  while (input_end_ - input_begin_ < size) {
    if (!make_input_room(size)) return std::nullopt;
    input_end_ += link_.receive({input_.get() + input_end_, input_capacity_ - input_end_});
  }
  const Bytes taken(input_.get() + input_begin_, size);
  input_begin_ += size;
  return taken;
}

void Wire::skip(std::size_t size) {
  while (size > 0) size -= take_small(std::min(size, kInputBytes)).size();
}

bool Wire::make_input_room(std::size_t wanted) {
  const std::size_t held = input_end_ - input_begin_;
  if (held > 0 && input_end_ < input_capacity_) return true;
  std::size_t capacity = std::max(kInputBytes, std::min(wanted, 2 * held));
  // An idle connection gives back what a large message took.
  if (held == 0 && wanted > 4) capacity = input_capacity_;
  return move_input_to(capacity) || (held < input_capacity_ && move_input_to(input_capacity_));
}

bool Wire::move_input_to(std::size_t capacity) {
  const Bytes held(input_.get() + input_begin_, input_end_ - input_begin_);
  if (capacity == input_capacity_) {
    std::memmove(input_.get(), held.data(), held.size());
  } else {
    std::unique_ptr<char[]> resized(new (std::nothrow) char[capacity]);
    if (!resized) return false;
    held.copy(resized.get(), held.size());
    input_ = std::move(resized);
    input_capacity_ = capacity;
  }
  input_begin_ = 0;
  input_end_ = held.size();
  return true;
}

}  // namespace sw
