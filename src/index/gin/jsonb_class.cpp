// A jsonb value has an element for each scalar in it: a hash of that scalar and of the keys on the
// way to it. That serves @>, @? and @@, and is all of jsonb_path_ops. jsonb_ops adds a hash of each
// string that the operator ? would find.
#include <cstdint>
#include <numeric>
#include <string>

#include "base/stack_depth.h"
#include "index/gin/json_path_terms.h"
#include "index/gin/operator_class.h"
#include "types/array.h"
#include "types/builtin_types.h"
#include "types/json/json.h"

namespace sw::gin {
namespace {

// Stored: never renumber.
enum class JsonElementKind : char { kPathToScalar = 1, kTopLevelString = 2 };

std::uint64_t hash_of_bytes(Bytes bytes) { return bytea_type()->hash(Value::from_bytes(bytes)); }

std::string json_element(JsonElementKind kind, Bytes hashed) {
  std::string element(1, static_cast<char>(kind));
  ByteWriter(element).fixed(static_cast<std::uint32_t>(hash_of_bytes(hashed) >> 32));
  return element;
}

std::string string_element(Bytes text) {
  return json_element(JsonElementKind::kTopLevelString, text);
}

std::uint64_t path_through(std::uint64_t path, Bytes key) {
  std::string step;
  ByteWriter(step).fixed(path);
  return hash_of_bytes(step.append(key));
}

// Arrays add nothing to the path, since containment ignores positions.
void extract_paths(JsonView value, std::uint64_t path, Arena& arena, ElementSink sink) {
  check_stack_depth();
  if (!value.is_container()) {
    std::string step;
    ByteWriter(step).fixed(path);
    // The key is the same for 1.0 and 1.00.
    find_builtin_type(type_oid::kJsonb)->append_key(value.value(), step);
    return sink(json_element(JsonElementKind::kPathToScalar, step));
  }
  const bool is_object = value.kind() == JsonKind::kObject;
  for (const JsonMember& member : value.members(arena)) {
    extract_paths(member.value, is_object ? path_through(path, member.key) : path, arena, sink);
  }
}

void extract_top_level_strings(JsonView value, Arena& arena, ElementSink sink) {
  if (value.kind() == JsonKind::kString) return sink(string_element(value.payload()));
  for (const JsonMember& member : value.members(arena)) {
    if (value.kind() == JsonKind::kObject) {
      sink(string_element(member.key));
    } else if (member.value.kind() == JsonKind::kString) {
      sink(string_element(member.value.payload()));
    }
  }
}

Requirement require_equalities(const PathDemands& demands) {
  Requirement requirement;
  Arena arena;
  for (const std::vector<PathEquality>& alternatives : demands) {
    std::vector<std::string>& elements = requirement.groups.emplace_back().elements;
    for (const auto& [keys, scalar] : alternatives) {
      extract_paths(scalar,
                    std::accumulate(keys.begin(), keys.end(), std::uint64_t{0}, path_through),
                    arena, [&](Bytes element) { elements.emplace_back(element); });
    }
  }
  return requirement;
}

class JsonbClass final : public OperatorClass {
  using enum SearchStrategy;

 public:
  explicit JsonbClass(bool has_strings) : has_strings_(has_strings) {}

  std::string_view name() const override { return has_strings_ ? "jsonb_ops" : "jsonb_path_ops"; }
  bool accepts(const Type& type) const override { return type.oid() == type_oid::kJsonb; }
  bool is_default() const override { return has_strings_; }
  bool has_strategy(SearchStrategy strategy) const override {
    return strategy == kContains || strategy == kPathExists || strategy == kPathMatches ||
           (has_strings_ &&
            (strategy == kHasKey || strategy == kHasAnyKey || strategy == kHasAllKeys));
  }

  void extract(const Type& /*type*/, Value value, ElementSink sink) const override {
    Arena arena;
    const JsonView document = JsonView::of_binary(value.as_bytes());
    extract_paths(document, 0, arena, sink);
    if (has_strings_) extract_top_level_strings(document, arena, sink);
  }

  Requirement require(const Type& /*type*/, SearchStrategy strategy,
                      Value argument) const override {
    if (strategy == kContains) return require_contained(JsonView::of_binary(argument.as_bytes()));
    if (strategy == kPathExists)
      return require_equalities(demands_of_existence(JsonPath(argument)));
    if (strategy == kPathMatches) return require_equalities(demands_of_match(JsonPath(argument)));
    if (strategy == kHasKey) {
      return {.groups = {{.elements = {string_element(argument.as_bytes())}}}};
    }

    const bool needs_all = strategy == kHasAllKeys;
    Requirement requirement;
    if (!needs_all) requirement.groups.emplace_back();
    for (const Value text : ArrayView(argument)) {
      if (text.is_null()) continue;
      if (needs_all) requirement.groups.emplace_back();
      requirement.groups.back().elements.push_back(string_element(text.as_bytes()));
    }
    return requirement;
  }

 private:
  Requirement require_contained(JsonView wanted) const {
    Requirement requirement;
    const auto require_element = [&](Bytes element) {
      requirement.groups.push_back({{std::string(element)}});
    };
    Arena arena;
    extract_paths(wanted, 0, arena, require_element);
    // A key is a far longer list than a path, and worth reading only for want of one.
    if (requirement.groups.empty() && has_strings_) {
      extract_top_level_strings(wanted, arena, require_element);
    }
    return requirement;
  }

  bool has_strings_;
};

}  // namespace

const OperatorClass& jsonb_class() {
  static const JsonbClass kClass(true);
  return kClass;
}

const OperatorClass& jsonb_path_class() {
  static const JsonbClass kClass(false);
  return kClass;
}

}  // namespace sw::gin
