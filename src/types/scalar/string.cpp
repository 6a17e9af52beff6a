#include "types/scalar/string.h"

#include <algorithm>

#include "types/conversion.h"
#include "types/key_parts.h"
#include "types/ordering.h"
#include "types/type_family.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr SqlState kStringDataRightTruncation = sql_state("22001");

// PostgreSQL's modifier is the length plus the size of its own header.
constexpr std::int32_t kLengthModifierBias = 4;
constexpr std::int32_t kMaxDeclaredLength = 10 * 1024 * 1024;

TypeInfo string_info(Oid oid, const char* name, const char* sql_name = "") {
  return {.oid = oid,
          .name = name,
          .sql_name = sql_name,
          .category = TypeCategory::kString,
          .is_preferred = oid == type_oid::kText,
          .length = static_cast<std::int16_t>(oid == type_oid::kName ? kMaxNameBytes + 1 : -1)};
}

class NameType final : public TextType {
 public:
  NameType() : TextType(string_info(type_oid::kName, "name")) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    return Value::from_bytes(arena.copy(utf8_clip(text, kMaxNameBytes)));
  }
};

class VarcharType : public TextType {
 public:
  using TextType::TextType;

  std::string display_name(std::int32_t modifier) const override {
    if (modifier < kLengthModifierBias) return Type::display_name();
    return fmt::format("{}({})", Type::display_name(), modifier - kLengthModifierBias);
  }

  std::int32_t parse_modifier(std::span<const std::int32_t> arguments) const override {
    const auto invalid = [](const std::string& message) {
      return SqlError(SqlState::kInvalidParameterValue, message);
    };
    const std::string_view word = oid() == type_oid::kBpchar ? "char" : "varchar";
    if (arguments.size() != 1) throw invalid("invalid type modifier");
    if (arguments[0] < 1) throw invalid(fmt::format("length for type {} must be at least 1", word));
    if (arguments[0] > kMaxDeclaredLength) {
      throw invalid(fmt::format("length for type {} cannot exceed {}", word, kMaxDeclaredLength));
    }
    return arguments[0] + kLengthModifierBias;
  }

  Value apply_modifier(Value value, std::int32_t modifier, bool is_explicit,
                       Arena&) const override {
    if (modifier < kLengthModifierBias) return value;
    const Bytes kept = utf8_prefix(value.as_bytes(), modifier - kLengthModifierBias);
    if (!is_explicit && !without_padding(value.as_bytes().substr(kept.size())).empty()) {
      throw SqlError(kStringDataRightTruncation,
                     fmt::format("value too long for type {}", display_name(modifier)));
    }
    return Value::from_bytes(kept);
  }
};

class PaddedType final : public VarcharType {
 public:
  PaddedType() : VarcharType(string_info(type_oid::kBpchar, "bpchar", "character")) {}

  Value apply_modifier(Value value, std::int32_t modifier, bool is_explicit,
                       Arena& arena) const override {
    if (modifier < kLengthModifierBias) return value;
    const Bytes text = VarcharType::apply_modifier(value, modifier, is_explicit, arena).as_bytes();
    const std::size_t padding = modifier - kLengthModifierBias - utf8_length(text);
    if (padding == 0) return Value::from_bytes(text);
    char* padded = arena.allocate(text.size() + padding);
    std::fill_n(std::ranges::copy(text, padded).out, padding, ' ');
    return Value::from_bytes({padded, text.size() + padding});
  }

  int compare(Value left, Value right) const override {
    return TextType::compare(unpadded(left), unpadded(right));
  }
  std::uint64_t hash(Value value) const override { return TextType::hash(unpadded(value)); }
  void append_key(Value value, std::string& out) const override {
    TextType::append_key(unpadded(value), out);
  }
  bool key_is_lossless() const override { return false; }
  Oid key_family() const override { return oid(); }

 private:
  static Value unpadded(Value value) {
    return Value::from_bytes(without_padding(value.as_bytes()));
  }
};

}  // namespace

Value TextType::parse_text(std::string_view text, const FormatContext&, Arena& arena) const {
  check_value_size(text.size());
  return Value::from_bytes(arena.copy(text));
}

void TextType::append_text(Value value, const FormatContext&, std::string& out) const {
  out.append(value.as_bytes());
}

Value TextType::parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const {
  check_utf8(bytes);
  return parse_text(bytes, context, arena);
}

void TextType::append_binary(Value value, const FormatContext&, std::string& out) const {
  out.append(value.as_bytes());
}

int TextType::compare(Value left, Value right) const {
  return three_way(left.as_bytes().compare(right.as_bytes()), 0);
}

std::uint64_t TextType::hash(Value value) const { return hash_bytes(value.as_bytes()); }

void TextType::append_key(Value value, std::string& out) const {
  append_text_key(value.as_bytes(), out);
}

Value TextType::read_key(Bytes& key, Arena& arena) const {
  return Value::from_bytes(arena.copy(read_text_key(key)));
}

Oid TextType::key_family() const { return type_oid::kText; }

void add_string_types(TypeList& types) {
  const TypeInfo varchar = string_info(type_oid::kVarchar, "varchar", "character varying");
  types.add(std::make_unique<TextType>(string_info(type_oid::kText, "text")), 1009);
  types.add(std::make_unique<VarcharType>(varchar), 1015);
  types.add(std::make_unique<PaddedType>(), 1014);
  types.add(std::make_unique<NameType>(), 1003);

  const auto add_textual = [&](const TypeInfo& info, Oid array_oid) {
    types.add(std::make_unique<TextType>(info), array_oid);
  };
  using enum TypeCategory;
  add_textual({.oid = type_oid::kUnknown, .name = "unknown", .category = kUnknown, .length = -2},
              0);
  add_textual({.oid = type_oid::kNodeTree, .name = "pg_node_tree", .category = kInternal}, 0);
  add_textual({.oid = type_oid::kRefcursor, .name = "refcursor"}, 2201);
  add_textual({.oid = type_oid::kAclItem, .name = "aclitem"}, 1034);
}

}  // namespace sw
