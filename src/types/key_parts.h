// The pieces that types make their keys from. Reading throws XX001 if the key ends too soon.
#pragma once

#include <cstddef>
#include <string>

#include "base/arena.h"
#include "types/integer_key.h"
#include "types/type.h"

namespace sw {

Bytes take_key_bytes(Bytes& key, std::size_t size);
inline unsigned char take_key_byte(Bytes& key) {
  return static_cast<unsigned char>(take_key_bytes(key, 1)[0]);
}

// Flips every bit from position `start` on, which reverses the order.
void invert_key(std::string& key, std::size_t start);

// For text, which has no zero byte: the bytes, then a zero.
void append_text_key(Bytes text, std::string& out);
Bytes read_text_key(Bytes& key);

void append_float_key(double number, std::string& out);
double read_float_key(Bytes& key);

// A member of an array or a record. NULL follows every value, and neither starts with
// kEndOfMembers.
inline constexpr char kEndOfMembers = 0;
void append_member_key(const Type& type, Value value, std::string& out);
Value read_member_key(const Type& type, Bytes& key, Arena& arena);
int compare_members(const Type& type, Value left, Value right);

}  // namespace sw
