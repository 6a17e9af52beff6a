// The character types. They order by code point, which for UTF-8 is by byte.
#pragma once

#include <cstddef>

#include "types/type.h"

namespace sw {

inline constexpr std::size_t kMaxNameBytes = 63;

// Trailing spaces mean nothing in a char(n).
inline Bytes without_padding(Bytes text) { return text.substr(0, text.find_last_not_of(' ') + 1); }

// text, and the base of every type that is stored as the text that it was given.
class TextType : public Type {
 public:
  using Type::Type;

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override;
  void append_text(Value value, const FormatContext& context, std::string& out) const override;
  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override;
  void append_binary(Value value, const FormatContext& context, std::string& out) const override;

  bool is_ordered() const override { return true; }
  int compare(Value left, Value right) const override;
  std::uint64_t hash(Value value) const override;
  void append_key(Value value, std::string& out) const override;
  Value read_key(Bytes& key, Arena& arena) const override;
  Oid key_family() const override;
};

}  // namespace sw
