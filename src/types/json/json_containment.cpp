// The operator @> of jsonb.
#include <algorithm>
#include <span>
#include <vector>

#include "base/stack_depth.h"
#include "types/json/json.h"
#include "types/numeric/arithmetic.h"
#include "types/ordering.h"

namespace sw {
namespace {

class JsonContainment {
 public:
  explicit JsonContainment(InterruptPacer& pacer) : pacer_(pacer) {}

  bool contains(JsonView outer, JsonView inner) {
    if (!outer.is_container() || outer.kind() != inner.kind()) return compare(outer, inner) == 0;
    check_stack_depth();
    const std::vector<JsonMember> wanted = members_of(inner);
    return outer.kind() == JsonKind::kObject ? has_fields(members_of(outer), wanted)
                                             : has_elements(members_of(outer), wanted);
  }

  bool has_element(JsonView array, JsonView wanted) { return is_among(members_of(array), wanted); }

 private:
  // For fewer, a scan for each costs less than sorting.
  static constexpr std::size_t kMinSortedSearches = 8;

  std::vector<JsonMember> members_of(JsonView container) {
    std::vector<JsonMember> members = container.members(unused_);
    pacer_.step(members.size());
    return members;
  }

  // Orders scalars, and takes containers of one kind for equal.
  int compare(JsonView left, JsonView right) {
    if (left.kind() != right.kind() || left.is_container()) {
      pacer_.step();
      return three_way(left.kind(), right.kind());
    }
    pacer_.step(left.bytes().size() + right.bytes().size());
    if (left.kind() != JsonKind::kNumber) return left.payload().compare(right.payload());
    return numeric::compare(Value::from_bytes(left.payload()), Value::from_bytes(right.payload()));
  }

  // Both objects have their keys in the same order, so one pass finds them all.
  bool has_fields(const std::vector<JsonMember>& fields, const std::vector<JsonMember>& wanted) {
    auto next = fields.begin();
    return std::ranges::all_of(wanted, [&](const JsonMember& field) {
      next = std::ranges::find(next, fields.end(), field.key, &JsonMember::key);
      return next != fields.end() && contains(next->value, field.value);
    });
  }

  bool has_elements(std::vector<JsonMember> elements, const std::vector<JsonMember>& wanted) {
    const auto precedes = [&](const JsonMember& left, const JsonMember& right) {
      return compare(left.value, right.value) < 0;
    };
    const bool is_sorted = wanted.size() >= kMinSortedSearches;
    if (is_sorted) std::ranges::sort(elements, precedes);
    return std::ranges::all_of(wanted, [&](const JsonMember& element) {
      if (!is_sorted) return is_among(elements, element.value);
      return is_among(std::ranges::equal_range(elements, element, precedes), element.value);
    });
  }

  bool is_among(std::span<const JsonMember> candidates, JsonView wanted) {
    return std::ranges::any_of(
        candidates, [&](const JsonMember& candidate) { return contains(candidate.value, wanted); });
  }

  InterruptPacer& pacer_;
  Arena unused_;
};

}  // namespace

bool jsonb_contains(JsonView outer, JsonView inner, InterruptPacer& pacer) {
  JsonContainment containment(pacer);
  // Only at the top does an array contain a scalar that is one of its elements.
  const bool seeks_element = outer.kind() == JsonKind::kArray && !inner.is_container();
  return seeks_element ? containment.has_element(outer, inner) : containment.contains(outer, inner);
}

}  // namespace sw
