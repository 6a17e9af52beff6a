// One SQL value. It does not know its type, which plans and row layouts supply.
//
// A type of at most eight bytes is held inline, as a sign-extended integer or a double (float4
// too). Any other is borrowed bytes in the type's stored form, unaligned, which live in an Arena,
// in a scan's copy of a page, or in a plan.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/bytes.h"

namespace sw {

class Value {
 public:
  // NULL.
  constexpr Value() = default;

  static constexpr Value from_int(std::int64_t number) { return {number, 0, Form::kInline}; }
  static constexpr Value from_bool(bool truth) { return from_int(truth ? 1 : 0); }
  static constexpr Value from_double(double number) {
    return from_int(std::bit_cast<std::int64_t>(number));
  }
  static Value from_bytes(Bytes bytes) {
    return {reinterpret_cast<std::intptr_t>(bytes.data()), static_cast<std::uint32_t>(bytes.size()),
            Form::kBytes};
  }

  bool is_null() const { return form_ == Form::kNull; }
  bool has_bytes() const { return form_ == Form::kBytes; }
  // False for NULL.
  bool is_true() const { return word_ != 0; }

  std::int64_t as_int() const { return word_; }
  double as_double() const { return std::bit_cast<double>(word_); }
  Bytes as_bytes() const { return {reinterpret_cast<const char*>(word_), size_}; }

  Value copy_to(Arena& arena) const {
    return has_bytes() ? from_bytes(arena.copy(as_bytes())) : *this;
  }

  // Whether the two are spelled alike, which is stricter than equality: 1.0 is not 1.00.
  bool is_identical_to(Value other) const {
    if (form_ != other.form_) return false;
    return has_bytes() ? as_bytes() == other.as_bytes() : word_ == other.word_;
  }

 private:
  enum class Form : std::uint32_t { kNull, kInline, kBytes };

  constexpr Value(std::int64_t word, std::uint32_t size, Form form)
      : word_(word), size_(size), form_(form) {}

  std::int64_t word_ = 0;
  std::uint32_t size_ = 0;
  Form form_ = Form::kNull;
};

using Row = std::span<const Value>;

// A value that owns its bytes, for plans and the catalog.
class OwnedValue {
 public:
  OwnedValue() = default;
  explicit OwnedValue(Value value)
      : value_(value), bytes_(value.has_bytes() ? value.as_bytes() : Bytes()) {}

  Value get() const { return value_.has_bytes() ? Value::from_bytes(bytes_) : value_; }

 private:
  Value value_;
  std::string bytes_;
};

}  // namespace sw
