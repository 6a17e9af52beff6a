#include "types/json/json.h"

#include <algorithm>
#include <span>

#include "base/varint.h"
#include "types/conversion.h"
#include "types/json/depth_limit.h"

namespace sw {
namespace {

bool precedes_in_object(const JsonMember& left, const JsonMember& right) {
  return std::pair(left.key.size(), left.key) < std::pair(right.key.size(), right.key);
}

std::size_t stored_size(Bytes bytes) { return varint_bytes(bytes.size()) + bytes.size(); }

// A container is longer than its members by at least two bytes, so a short one cannot be too deep.
void check_depth_below(JsonView value, int depth, Arena& arena) {
  check_json_depth(depth);
  if (depth + std::ssize(value.bytes()) / 2 <= kMaxJsonDepth) return;
  for (const JsonMember& member : value.members(arena))
    check_depth_below(member.value, depth + 1, arena);
}

}  // namespace

JsonKind JsonView::kind() const {
  if (is_binary_) return ByteReader(bytes_).fixed<JsonKind>();
  Bytes text = bytes_;
  skip_spaces(text);
  if (text.starts_with('{')) return JsonKind::kObject;
  if (text.starts_with('[')) return JsonKind::kArray;
  if (text.starts_with('"')) return JsonKind::kString;
  if (text.starts_with('n')) return JsonKind::kNull;
  return text.starts_with('t') || text.starts_with('f') ? JsonKind::kBoolean : JsonKind::kNumber;
}

std::vector<JsonMember> JsonView::members(Arena& arena) const {
  if (!is_container()) return {};
  if (!is_binary_) return split_json_text(bytes_, arena);
  std::vector<JsonMember> found;
  const bool has_keys = kind() == JsonKind::kObject;
  for (ByteReader in(payload()); !in.at_end();) {
    const Bytes key = has_keys ? in.sized() : Bytes();
    found.push_back({key, of_binary(in.sized())});
  }
  return found;
}

std::optional<JsonView> JsonView::field(std::string_view key, Arena& arena) const {
  if (kind() != JsonKind::kObject) return std::nullopt;
  if (is_binary_) {
    for (ByteReader in(payload()); !in.at_end(); in.sized()) {
      if (in.sized() == key) return of_binary(in.sized());
    }
    return std::nullopt;
  }
  std::optional<JsonView> last;
  for (const JsonMember& member : members(arena)) {
    if (member.key == key) last = member.value;
  }
  return last;
}

std::optional<JsonView> JsonView::element(std::int64_t index, Arena& arena) const {
  if (kind() != JsonKind::kArray) return std::nullopt;
  const std::vector<JsonMember> elements = members(arena);
  if (index < 0) index += std::ssize(elements);
  if (index < 0 || index >= std::ssize(elements)) return std::nullopt;
  return elements[index].value;
}

Value JsonView::to_sql_text(Arena& arena) const {
  if (kind() == JsonKind::kNull) return {};
  if (kind() == JsonKind::kString) {
    const JsonView binary = is_binary_ ? *this : of_binary(parse_jsonb(bytes_, arena).as_bytes());
    return Value::from_bytes(binary.payload());
  }
  if (!is_binary_) return Value::from_bytes(trim_spaces(bytes_));
  std::string text;
  append_jsonb_text(*this, text);
  return Value::from_bytes(arena.copy(text));
}

JsonView make_jsonb_scalar(JsonKind kind, Bytes payload, Arena& arena) {
  char* bytes = arena.allocate(payload.size() + 1);
  store(bytes, kind);
  std::ranges::copy(payload, bytes + 1);
  return JsonView::of_binary({bytes, payload.size() + 1});
}

JsonView make_jsonb_container(JsonKind kind, std::vector<JsonMember> members, Arena& arena) {
  const bool has_keys = kind == JsonKind::kObject;
  if (has_keys) std::ranges::stable_sort(members, precedes_in_object);
  std::size_t size = 1;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (has_keys && i + 1 < members.size() && members[i].key == members[i + 1].key) continue;
    size += (has_keys ? stored_size(members[i].key) : 0) + stored_size(members[i].value.bytes());
    members[kept++] = members[i];
  }
  check_value_size(size);

  char* const start = arena.allocate(size);
  store(start, kind);
  char* next = start + 1;
  const auto put_sized = [&](Bytes bytes) {
    next = std::ranges::copy(bytes, put_varint(next, bytes.size())).out;
  };
  for (const JsonMember& member : std::span(members).first(kept)) {
    if (has_keys) put_sized(member.key);
    put_sized(member.value.bytes());
  }
  return JsonView::of_binary({start, size});
}

void check_jsonb_depth(JsonView jsonb, Arena& arena) { check_depth_below(jsonb, 0, arena); }

void check_json_text_depth(std::string_view text) {
  if (text.size() / 2 <= kMaxJsonDepth) return;
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (is_in_string) {
      if (c == '\\') ++i;
      is_in_string = c != '"';
    } else if (c == ']' || c == '}') {
      --depth;
    } else if (!is_space(c)) {
      if (depth > kMaxJsonDepth) check_json_depth(depth);
      if (c == '[' || c == '{') ++depth;
      is_in_string = c == '"';
    }
  }
}

}  // namespace sw
