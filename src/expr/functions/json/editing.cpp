// Functions that give a changed copy of a jsonb value.
#include <algorithm>
#include <utility>

#include "base/interrupt_pacer.h"
#include "base/stack_depth.h"
#include "expr/function_family.h"
#include "expr/functions/json/arguments.h"
#include "expr/functions/value_set.h"
#include "types/array.h"
#include "types/conversion.h"
#include "types/json/depth_limit.h"

namespace sw {
namespace {

Row flat_array_argument(const Call& call, std::size_t index) {
  const ArrayView array(call[index]);
  if (array.dimensions().size() > 1) {
    throw SqlError(SqlState::kArraySubscriptError, "wrong number of array subscripts");
  }
  return array.to_values(call.arena());
}

JsonView container_argument(const Call& call, std::string_view action) {
  const JsonView json = json_argument(call, 0);
  if (!json.is_container()) throw invalid_json_operand(fmt::format("cannot {} scalar", action));
  return json;
}

// Objects merge. Anything else is joined as arrays, of which a non-array is one element.
Value jsonb_concatenate(const Call& call) {
  const JsonView sides[] = {json_argument(call, 0), json_argument(call, 1)};
  const bool merges = sides[0].kind() == JsonKind::kObject && sides[1].kind() == JsonKind::kObject;
  const JsonKind kind = merges ? JsonKind::kObject : JsonKind::kArray;
  std::vector<JsonMember> members;
  for (const JsonView side : sides) {
    if (side.kind() == kind) {
      std::ranges::copy(side.members(call.arena()), std::back_inserter(members));
    } else {
      members.push_back({"", side});
    }
  }
  const JsonView result = make_jsonb_container(kind, std::move(members), call.arena());
  check_jsonb_depth(result, call.arena());
  return result.value();
}

Value jsonb_without_strings(const Call& call, Row unwanted) {
  const JsonView json = container_argument(call, "delete from");
  std::vector<JsonMember> members = json.members(call.arena());
  ValueSet names(*text_type(), {unwanted.begin(), unwanted.end()}, members.size(), call.context);
  std::erase_if(members, [&](const JsonMember& member) {
    const bool has_key = json.kind() == JsonKind::kObject;
    if (!has_key && member.value.kind() != JsonKind::kString) return false;
    return names.contains(Value::from_bytes(has_key ? member.key : member.value.payload()));
  });
  return make_jsonb_container(json.kind(), std::move(members), call.arena()).value();
}

Value jsonb_without_element(const Call& call) {
  const JsonView json = container_argument(call, "delete from");
  if (json.kind() == JsonKind::kObject)
    throw invalid_json_operand("cannot delete from object using integer index");
  std::vector<JsonMember> members = json.members(call.arena());
  const std::int64_t index = call.integer(1) + (call.integer(1) < 0 ? std::ssize(members) : 0);
  if (index >= 0 && index < std::ssize(members)) members.erase(members.begin() + index);
  return make_jsonb_container(json.kind(), std::move(members), call.arena()).value();
}

// Makes a change at the end of the path in the second argument, if all the rest of it exists.
class JsonPathEditor {
 public:
  enum class Action { kDelete, kReplace, kReplaceOrAdd, kInsertBefore, kInsertAfter };

  JsonPathEditor(const Call& call, Action action)
      : call_(call), action_(action), path_(flat_array_argument(call, 1)) {}

  Value run() const {
    const JsonView root =
        container_argument(call_, action_ == Action::kDelete ? "delete path in" : "set path in");
    if (root.payload().empty() && action_ <= Action::kReplace) return root.value();
    const JsonView result = edit(root, 0, call_.arena());
    check_jsonb_depth(result, call_.arena());
    return result.value();
  }

 private:
  JsonView edit(JsonView json, std::size_t depth, Arena& arena) const {
    if (depth == path_.size()) return json;
    if (path_[depth].is_null()) {
      throw SqlError(SqlState::kNullValueNotAllowed,
                     fmt::format("path element at position {} is null", depth + 1));
    }
    if (!json.is_container()) return json;
    check_stack_depth();
    Arena scratch;
    std::vector<JsonMember> members = json.members(scratch);
    const std::int64_t index = locate(json.kind(), members, depth);
    if (depth + 1 == path_.size()) {
      apply(json.kind(), members, index);
    } else if (index >= 0 && index < std::ssize(members)) {
      members[index].value = edit(members[index].value, depth + 1, scratch);
    }
    call_.context.check_interrupt();
    return make_jsonb_container(json.kind(), std::move(members), arena);
  }

  // May lie before the first member or after the last.
  std::int64_t locate(JsonKind kind, const std::vector<JsonMember>& members,
                      std::size_t depth) const {
    const Bytes step = path_[depth].as_bytes();
    if (kind == JsonKind::kObject)
      return std::ranges::find(members, step, &JsonMember::key) - members.begin();
    const std::optional<std::int64_t> index = json_path_index(step);
    if (!index) {
      throw SqlError(
          SqlState::kInvalidTextRepresentation,
          fmt::format("path element at position {} is not an integer: \"{}\"", depth + 1, step));
    }
    return *index + (*index < 0 ? std::ssize(members) : 0);
  }

  void apply(JsonKind kind, std::vector<JsonMember>& members, std::int64_t index) const {
    const bool exists = index >= 0 && index < std::ssize(members);
    if (action_ == Action::kDelete) {
      if (exists) members.erase(members.begin() + index);
      return;
    }
    const JsonMember added{path_.back().as_bytes(), json_argument(call_, 2)};
    if (exists && action_ <= Action::kReplaceOrAdd) {
      members[index] = added;
    } else if (exists && kind == JsonKind::kObject) {
      throw invalid_json_operand("cannot replace existing key");
    } else if (action_ != Action::kReplace) {
      if (action_ == Action::kInsertAfter) ++index;
      members.insert(members.begin() + std::clamp<std::int64_t>(index, 0, std::ssize(members)),
                     added);
    }
  }

  const Call& call_;
  Action action_;
  Row path_;
};

Value jsonb_set(const Call& call) {
  using enum JsonPathEditor::Action;
  return JsonPathEditor(call, call[3].is_true() ? kReplaceOrAdd : kReplace).run();
}

Value jsonb_insert(const Call& call) {
  using enum JsonPathEditor::Action;
  return JsonPathEditor(call, call[3].is_true() ? kInsertAfter : kInsertBefore).run();
}

// The position that a step of an assignment names in `members`, which grow to have it.
std::size_t make_place_for_step(JsonKind kind, Bytes step, std::vector<JsonMember>& members,
                                JsonView filler) {
  if (kind == JsonKind::kObject) {
    const auto found = std::ranges::find(members, step, &JsonMember::key);
    if (found != members.end()) return found - members.begin();
    members.push_back({step, filler});
    return members.size() - 1;
  }
  const std::optional<std::int64_t> written = json_path_index(step);
  if (!written) throw invalid_input("integer", step);
  const std::int64_t index = *written + (*written < 0 ? std::ssize(members) : 0);
  if (index < 0) throw invalid_json_operand(fmt::format("path element is out of range: {}", step));
  check_value_size(index * sizeof(JsonMember));
  if (index >= std::ssize(members)) members.resize(index + 1, {"", filler});
  return index;
}

constexpr std::size_t kFirstJsonSubscript = 2;

// `step` counts the call's arguments. Whatever is missing on the way is made.
JsonView assign_json_step(const Call& call, std::optional<JsonView> json, std::size_t step,
                          Arena& arena) {
  check_stack_depth();
  const JsonView null = make_jsonb_scalar(JsonKind::kNull, {}, call.arena());
  if (step == call.args.size()) return call[1].is_null() ? null : json_argument(call, 1);
  if (call[step].is_null()) {
    throw SqlError(SqlState::kNullValueNotAllowed,
                   "jsonb subscript in assignment must not be null");
  }
  if (json && !json->is_container()) throw invalid_json_operand("cannot replace existing key");
  Bytes key = call.arena().copy(to_text(call.type(step), call[step]));
  // The subscript's type decides what a NULL document becomes, and its value what is made within.
  const bool is_root = step == kFirstJsonSubscript;
  const std::optional<std::int64_t> position = json_path_index(key);
  const bool implies_array = is_root ? !call[step].has_bytes() : position.has_value();
  const JsonKind implied = implies_array ? JsonKind::kArray : JsonKind::kObject;
  const JsonKind kind = json ? json->kind() : implied;

  std::vector<JsonMember> members = json ? json->members(call.arena()) : std::vector<JsonMember>();
  // A new inner array has no end to count back from, and begins with the value.
  if (!json && !is_root && position && *position < 0) key = "0";
  const std::size_t old_count = members.size();
  const std::size_t place = make_place_for_step(kind, key, members, null);
  const auto old = place < old_count ? std::optional(members[place].value) : std::nullopt;
  Arena scratch;
  members[place].value = assign_json_step(call, old, step + 1, scratch);
  call.context.check_interrupt();
  return make_jsonb_container(kind, std::move(members), arena);
}

// What `SET j['a'][0] = x` calls, with the document, the new value and the subscripts.
Value jsonb_assign_path(const Call& call) {
  const auto document = call[0].is_null() ? std::nullopt : std::optional(json_argument(call, 0));
  check_json_depth(static_cast<int>(call.args.size() - kFirstJsonSubscript));
  const JsonView result = assign_json_step(call, document, kFirstJsonSubscript, call.arena());
  check_jsonb_depth(result, call.arena());
  return result.value();
}

// For json, which loses its spaces on the way.
void append_without_null_fields(JsonView json, InterruptPacer& pacer, std::string& out) {
  pacer.step(json.bytes().size());
  Arena arena;
  if (json.kind() == JsonKind::kString) {
    return append_json_string(json.to_sql_text(arena).as_bytes(), out);
  }
  if (!json.is_container()) {
    out += trim_spaces(json.bytes());
    return;
  }
  check_stack_depth();
  const bool is_object = json.kind() == JsonKind::kObject;
  out += is_object ? '{' : '[';
  std::string_view separator;
  for (const JsonMember& member : json.members(arena)) {
    if (is_object && member.value.kind() == JsonKind::kNull) continue;
    out += std::exchange(separator, ",");
    if (is_object) {
      append_json_string(member.key, out);
      out += ':';
    }
    append_without_null_fields(member.value, pacer, out);
  }
  out += is_object ? '}' : ']';
}

JsonView without_null_fields(JsonView json, InterruptPacer& pacer, Arena& arena) {
  if (!json.is_container()) return json;
  check_stack_depth();
  Arena scratch;
  std::vector<JsonMember> kept;
  for (const JsonMember& member : json.members(scratch)) {
    if (json.kind() == JsonKind::kObject && member.value.kind() == JsonKind::kNull) continue;
    kept.push_back({member.key, without_null_fields(member.value, pacer, scratch)});
  }
  pacer.step(json.bytes().size());
  return make_jsonb_container(json.kind(), std::move(kept), arena);
}

}  // namespace

void add_json_editing_functions(FunctionRegistry& registry) {
  registry.add("||(jsonb, jsonb) -> jsonb", jsonb_concatenate);
  registry.add("-(jsonb, int4) -> jsonb", jsonb_without_element);
  registry.add("-(jsonb, text) -> jsonb",
               [](const Call& call) { return jsonb_without_strings(call, call.args.subspan(1)); });
  registry.add("-(jsonb, text[]) -> jsonb", [](const Call& call) {
    return jsonb_without_strings(call, flat_array_argument(call, 1));
  });
  registry.add("#-(jsonb, text[]) -> jsonb", [](const Call& call) {
    return JsonPathEditor(call, JsonPathEditor::Action::kDelete).run();
  });
  Function& set = registry.add("jsonb_set(jsonb, text[], jsonb, bool) -> jsonb", jsonb_set);
  set.parameter_names = {"jsonb_in", "path", "replacement", "create_if_missing"};
  set.defaults = {"true"};
  Function& insert =
      registry.add("jsonb_insert(jsonb, text[], jsonb, bool) -> jsonb", jsonb_insert);
  insert.parameter_names = {"jsonb_in", "path", "replacement", "insert_after"};
  insert.defaults = {"false"};
  registry.add("jsonb_assign_path(jsonb, jsonb, any) -> jsonb", jsonb_assign_path)
      .non_strict()
      .variadic();
  registry.add("json_strip_nulls(json) -> json", [](const Call& call) {
    std::string text;
    InterruptPacer pacer(call.context.interrupt);
    append_without_null_fields(decodable_json_argument(call, 0), pacer, text);
    return call.copy(text);
  });
  registry.add("jsonb_strip_nulls(jsonb) -> jsonb", [](const Call& call) {
    InterruptPacer pacer(call.context.interrupt);
    return without_null_fields(json_argument(call, 0), pacer, call.arena()).value();
  });
}

}  // namespace sw
