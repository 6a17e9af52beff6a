#include "base/stack_depth.h"
#include "types/conversion.h"
#include "types/json/json.h"
#include "types/key_parts.h"
#include "types/ordering.h"
#include "types/scalar/string.h"
#include "types/type_family.h"
#include "types/utf8.h"

namespace sw {
namespace {

class JsonType final : public TextType {
 public:
  JsonType() : TextType({.oid = type_oid::kJson, .name = "json"}) {}

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override {
    validate_json(text);
    return TextType::parse_text(text, context, arena);
  }
  bool is_ordered() const override { return false; }
  Oid key_family() const override { return oid(); }
};

// The kind; then a scalar's value, or a container's size and members.
void append_jsonb_key(JsonView jsonb, Arena& arena, std::string& out) {
  check_stack_depth();
  out.push_back(static_cast<char>(jsonb.kind()));
  if (jsonb.kind() == JsonKind::kNumber) {
    numeric_type()->append_key(Value::from_bytes(jsonb.payload()), out);
  } else if (jsonb.kind() == JsonKind::kString) {
    append_text_key(jsonb.payload(), out);
  } else if (!jsonb.is_container()) {
    out += jsonb.payload();
  } else {
    const std::vector<JsonMember> members = jsonb.members(arena);
    append_integer_key(std::ssize(members), out);
    for (const JsonMember& member : members) {
      if (jsonb.kind() == JsonKind::kObject) append_text_key(member.key, out);
      append_jsonb_key(member.value, arena, out);
    }
  }
}

JsonView read_jsonb_key(Bytes& key, Arena& arena) {
  const auto kind = static_cast<JsonKind>(take_key_byte(key));
  if (kind >= JsonKind::kArray) {
    check_stack_depth();
    std::vector<JsonMember> members;
    for (std::int64_t count = read_integer_key(key); count > 0; --count) {
      const Bytes name = kind == JsonKind::kObject ? read_text_key(key) : Bytes();
      members.push_back({name, read_jsonb_key(key, arena)});
    }
    return make_jsonb_container(kind, std::move(members), arena);
  }
  Bytes payload;
  if (kind == JsonKind::kNumber) payload = numeric_type()->read_key(key, arena).as_bytes();
  if (kind == JsonKind::kString) payload = read_text_key(key);
  if (kind == JsonKind::kBoolean) payload = take_key_bytes(key, 1);
  return make_jsonb_scalar(kind, payload, arena);
}

class JsonbType final : public Type {
 public:
  JsonbType() : Type({.oid = type_oid::kJsonb, .name = "jsonb"}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    return parse_jsonb(text, arena);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    append_jsonb_text(JsonView::of_binary(value.as_bytes()), out);
  }
  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    if (!take_char(bytes, kWireVersion)) throw invalid_binary();
    check_utf8(bytes);
    return parse_jsonb(bytes, arena);
  }
  void append_binary(Value value, const FormatContext& context, std::string& out) const override {
    out.push_back(kWireVersion);
    append_text(value, context, out);
  }

  bool is_ordered() const override { return true; }
  int compare(Value left, Value right) const override {
    if (left.is_identical_to(right)) return 0;
    std::string a;
    std::string b;
    append_key(left, a);
    append_key(right, b);
    return three_way(a.compare(b), 0);
  }
  void append_key(Value value, std::string& out) const override {
    const JsonView jsonb = JsonView::of_binary(value.as_bytes());
    if (jsonb.kind() == JsonKind::kArray && jsonb.payload().empty()) {
      out.push_back(kEmptyArrayKey);
      return;
    }
    Arena unused;
    append_jsonb_key(jsonb, unused, out);
  }
  Value read_key(Bytes& key, Arena& arena) const override {
    if (take_char(key, kEmptyArrayKey))
      return make_jsonb_container(JsonKind::kArray, {}, arena).value();
    return read_jsonb_key(key, arena).value();
  }
  bool key_is_lossless() const override { return false; }

 private:
  static constexpr char kWireVersion = 1;
  // In PostgreSQL an empty array, if it is the whole value, sorts before everything.
  static constexpr char kEmptyArrayKey = 0;
};

}  // namespace

void add_json_types(TypeList& types) {
  types.add(std::make_unique<JsonType>(), 199);
  types.add(std::make_unique<JsonbType>(), 3807);
}

}  // namespace sw
