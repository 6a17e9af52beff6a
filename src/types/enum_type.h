// Enumerated types, which users define.
//
// A value is its label's key: a few bytes that sort as the labels do. There is always room for a
// key between two others, so keys never change, and adding or renaming a label touches no row, no
// index and no stored expression. Only the text and binary forms need the labels.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "types/scalar/string.h"

namespace sw {

struct EnumLabel {
  std::string name;
  std::string key;
};

// What ALTER TYPE may change. Immutable once shared.
struct EnumDefinition {
  // As messages spell the type.
  std::string display_name;
  // In the order of their keys.
  std::vector<EnumLabel> labels;

  // Null if there is none.
  const EnumLabel* find_name(std::string_view name) const;
  const EnumLabel* find_key(Bytes key) const;
  // Puts a label before labels[position], or at the end, and gives it a key.
  void insert(std::size_t position, std::string name);
};

using EnumDefinitionPtr = std::shared_ptr<const EnumDefinition>;

// One object stands for the type through all its versions, because types are compared by address.
// Thread-safe.
class EnumType final : public TextType {
 public:
  // Also makes the type of its arrays, which it owns.
  EnumType(Oid oid, Oid array_oid, std::string name);

  // The version that the session sees, if `context.names` knows one; otherwise the fallback.
  EnumDefinitionPtr definition(const FormatContext& context) const;
  // For conversions outside a session, as in the detail of an error. Starts with no labels.
  void set_fallback_definition(EnumDefinitionPtr definition);

  std::string display_name(std::int32_t modifier = -1) const override;
  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override;
  void append_text(Value value, const FormatContext& context, std::string& out) const override;
  void append_binary(Value value, const FormatContext& context, std::string& out) const override;
  Oid key_family() const override { return oid(); }

 private:
  std::unique_ptr<Type> array_;
  mutable std::mutex fallback_mutex_;
  EnumDefinitionPtr fallback_;
};

}  // namespace sw
