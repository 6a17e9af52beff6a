#include "base/stack_depth.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/json/json.h"

namespace sw {
namespace {

void append_jsonb_scalar(JsonView jsonb, std::string& out) {
  switch (jsonb.kind()) {
    case JsonKind::kString:
      return append_json_string(jsonb.payload(), out);
    case JsonKind::kNumber:
      return numeric_type()->append_text(Value::from_bytes(jsonb.payload()), {}, out);
    case JsonKind::kBoolean:
      out += jsonb.payload() == "\1" ? "true" : "false";
      return;
    default:
      out += "null";
  }
}

void append_jsonb_level(JsonView jsonb, bool is_pretty, std::size_t depth, std::string& out) {
  if (!jsonb.is_container()) return append_jsonb_scalar(jsonb, out);
  check_stack_depth();
  const auto start_line = [&](std::size_t level) {
    if (is_pretty) out.append("\n").append(4 * level, ' ');
  };
  const bool is_object = jsonb.kind() == JsonKind::kObject;
  out.push_back(is_object ? '{' : '[');
  Arena unused;
  std::string_view separator;
  for (const JsonMember& member : jsonb.members(unused)) {
    out += separator;
    separator = is_pretty ? "," : ", ";
    start_line(depth + 1);
    if (is_object) {
      append_json_string(member.key, out);
      out += ": ";
    }
    append_jsonb_level(member.value, is_pretty, depth + 1, out);
    // Indentation can multiply the size by thousands.
    if (is_pretty) check_value_size(out.size());
  }
  start_line(depth);
  out.push_back(is_object ? '}' : ']');
}

}  // namespace

void append_jsonb_text(JsonView jsonb, std::string& out) {
  append_jsonb_level(jsonb, false, 0, out);
}

void append_pretty_jsonb(JsonView jsonb, std::string& out) {
  append_jsonb_level(jsonb, true, 0, out);
}

void append_json_string(std::string_view text, std::string& out) {
  constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t";
  out.push_back('"');
  for (const char c : text) {
    if (const std::size_t found = kEscaped.find(c); found != std::string_view::npos) {
      out.push_back('\\');
      out.push_back("\"\\bfnrt"[found]);
    } else if (static_cast<unsigned char>(c) < ' ') {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      out.push_back(c);
    }
  }
  out.push_back('"');
}

}  // namespace sw
