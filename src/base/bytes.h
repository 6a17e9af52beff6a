// Reading and writing the bytes of stored formats. Fixed-width numbers are little-endian and
// unaligned; varints take seven bits a byte, low bits first.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace sw {

static_assert(std::endian::native == std::endian::little, "stored formats are little-endian");

// Borrowed bytes. They compare as unsigned, like memcmp.
using Bytes = std::string_view;

template <typename T>
T load(const char* from) {
  static_assert(std::is_trivially_copyable_v<T>);
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
void store(char* to, T value) {
  static_assert(std::is_trivially_copyable_v<T>);
  std::memcpy(to, &value, sizeof value);
}

// Appends to a buffer that the caller owns, and can reuse.
template <typename Buffer>
class BasicByteWriter {
 public:
  explicit BasicByteWriter(Buffer& out) : out_(out) {}

  template <typename T>
  void fixed(T value) {
    static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>);
    out_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) out_.push_back(static_cast<char>(value | 0x80));
    out_.push_back(static_cast<char>(value));
  }
  void bytes(Bytes value) { out_.append(value.data(), value.size()); }
  // The length, then the bytes.
  void sized(Bytes value) {
    varint(value.size());
    bytes(value);
  }

 private:
  Buffer& out_;
};

using ByteWriter = BasicByteWriter<std::string>;

// Reads what ByteWriter wrote. Reading past the end throws XX001.
class ByteReader {
 public:
  explicit ByteReader(Bytes in) : in_(in) {}

  template <typename T>
  T fixed() {
    return load<T>(bytes(sizeof(T)).data());
  }
  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (std::size_t size = 0; size < in_.size() && 7 * size < 64; ++size) {
      const auto byte = static_cast<std::uint8_t>(in_[size]);
      value |= std::uint64_t{byte & 0x7FU} << 7 * size;
      if (byte >= 0x80) continue;
      in_.remove_prefix(size + 1);
      return value;
    }
    throw_malformed();
  }
  Bytes bytes(std::size_t size) {
    if (size > in_.size()) throw_malformed();
    const Bytes taken(in_.data(), size);
    in_.remove_prefix(size);
    return taken;
  }
  Bytes sized() { return bytes(varint()); }
  Bytes rest() { return bytes(in_.size()); }
  bool at_end() const { return in_.empty(); }

 private:
  [[noreturn]] static void throw_malformed();

  Bytes in_;
};

}  // namespace sw
