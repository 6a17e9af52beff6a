#include "types/range.h"

#include "expr/function_family.h"
#include "types/builtin_types.h"
#include "types/multirange.h"

namespace sw {
namespace {

// Two arguments, of which one may be an element: that stands for the range of itself alone.
struct RangePair {
  explicit RangePair(const Call& call)
      : element(*call.type(is_range(call, 0) ? 0 : 1).element_type()),
        left(argument(call, 0)),
        right(argument(call, 1)) {}

  static bool is_range(const Call& call, std::size_t index) {
    return call.type(index).category() == TypeCategory::kRange;
  }
  static Range argument(const Call& call, std::size_t index) {
    if (is_range(call, index)) return Range::from_value(call[index]);
    return {{call[index], true, true}, {call[index], true, false}};
  }

  bool has_empty() const { return left.is_empty || right.is_empty; }
  int lower_order() const { return compare_bounds(element, left.lower, right.lower); }
  int upper_order() const { return compare_bounds(element, left.upper, right.upper); }

  const Type& element;
  Range left;
  Range right;
};

template <bool (Range::*kTest)(const Type&, const Range&) const, bool kSwapped = false>
Value test_ranges(const Call& call) {
  const auto [element, left, right] = RangePair(call);
  return Value::from_bool(kSwapped ? (right.*kTest)(element, left) : (left.*kTest)(element, right));
}

Value ends_no_later(const Call& call) {
  const RangePair pair(call);
  return Value::from_bool(!pair.has_empty() && pair.upper_order() <= 0);
}

Value starts_no_earlier(const Call& call) {
  const RangePair pair(call);
  return Value::from_bool(!pair.has_empty() && pair.lower_order() >= 0);
}

Value range_merge(const Call& call) {
  const RangePair pair(call);
  if (pair.has_empty()) return pair.left.is_empty ? call[1] : call[0];
  const Range merged{(pair.lower_order() < 0 ? pair.left : pair.right).lower,
                     (pair.upper_order() > 0 ? pair.left : pair.right).upper};
  return merged.to_value(pair.element, call.arena());
}

Value range_union(const Call& call) {
  const RangePair pair(call);
  if (!pair.has_empty() && !pair.left.overlaps(pair.element, pair.right) &&
      !pair.left.is_adjacent_to(pair.element, pair.right)) {
    throw SqlError(SqlState::kDataException, "result of range union would not be contiguous");
  }
  return range_merge(call);
}

Value range_intersection(const Call& call) {
  const RangePair pair(call);
  const Range shared{(pair.lower_order() >= 0 ? pair.left : pair.right).lower,
                     (pair.upper_order() <= 0 ? pair.left : pair.right).upper,
                     !pair.left.overlaps(pair.element, pair.right)};
  return shared.to_value(pair.element, call.arena());
}

Value range_difference(const Call& call) {
  const RangePair pair(call);
  if (!pair.left.overlaps(pair.element, pair.right)) return call[0];
  const bool keeps_front = pair.lower_order() < 0;
  const bool keeps_back = pair.upper_order() > 0;
  if (keeps_front && keeps_back) {
    throw SqlError(SqlState::kDataException, "result of range difference would not be contiguous");
  }
  Range rest{pair.left.lower, pair.left.upper, !keeps_front && !keeps_back};
  if (keeps_front) rest.upper = {pair.right.lower.value, !pair.right.lower.is_inclusive, false};
  if (keeps_back) rest.lower = {pair.right.upper.value, !pair.right.upper.is_inclusive, true};
  return rest.to_value(pair.element, call.arena());
}

Value construct_range(const Call& call) {
  const Bytes brackets = call.args.size() == 3 ? call.bytes(2) : "[)";
  if (call.args.size() == 3 && call[2].is_null()) {
    throw SqlError(SqlState::kDataException, "range constructor flags argument must not be null");
  }
  if (brackets != "[)" && brackets != "[]" && brackets != "(]" && brackets != "()") {
    throw SqlError(SqlState::kSyntaxError, "invalid range bound flags")
        .hint("Valid values are \"[]\", \"[)\", \"(]\", and \"()\".");
  }
  const Range range{{call[0], brackets[0] == '[', true}, {call[1], brackets[1] == ']', false}};
  return range.to_value(*call.result_type().element_type(), call.arena());
}

// A multirange has the bounds of the least range that contains it.
Range hull_argument(const Call& call) {
  const Type& type = call.type(0);
  if (type.is_range()) return Range::from_value(call[0]);
  return Multirange(*type.element_type(), type, call[0]).hull();
}

template <RangeBound Range::* kBound>
void add_bound_functions(FunctionRegistry& registry, std::string_view name, std::string_view type) {
  registry.add(fmt::format("{}({}) -> anyelement", name, type),
               [](const Call& call) { return (hull_argument(call).*kBound).value; });
  registry.add(fmt::format("{}_inc({}) -> bool", name, type), [](const Call& call) {
    return Value::from_bool((hull_argument(call).*kBound).is_inclusive);
  });
  registry.add(fmt::format("{}_inf({}) -> bool", name, type), [](const Call& call) {
    const Range range = hull_argument(call);
    return Value::from_bool(!range.is_empty && (range.*kBound).value.is_null());
  });
}

}  // namespace

void add_range_functions(FunctionRegistry& registry) {
  for (const Type* type : builtin_types()) {
    if (!type->is_range()) continue;
    for (const std::string_view brackets : {"", ", text"}) {
      const std::string signature = fmt::format("{0}({1}, {1}{2}) -> {0}", type->name(),
                                                type->element_type()->name(), brackets);
      registry.add(signature, construct_range).non_strict();
    }
  }
  for (const std::string_view type : {"anyrange", "anymultirange"}) {
    add_bound_functions<&Range::lower>(registry, "lower", type);
    add_bound_functions<&Range::upper>(registry, "upper", type);
    registry.add(fmt::format("isempty({}) -> bool", type),
                 [](const Call& call) { return Value::from_bool(hull_argument(call).is_empty); });
  }

  registry.add("@>(anyrange, anyelement) -> bool", test_ranges<&Range::contains>)
      .asks(SearchStrategy::kContains);
  registry.add("<@(anyelement, anyrange) -> bool", test_ranges<&Range::contains, true>)
      .asks(SearchStrategy::kContainedBy);
  const std::string test = "(anyrange, anyrange) -> bool";
  registry.add("@>" + test, test_ranges<&Range::contains>).asks(SearchStrategy::kContains);
  registry.add("<@" + test, test_ranges<&Range::contains, true>).asks(SearchStrategy::kContainedBy);
  registry.add("&&" + test, test_ranges<&Range::overlaps>).asks(SearchStrategy::kOverlaps);
  registry.add("<<" + test, test_ranges<&Range::precedes>).asks(SearchStrategy::kLeft);
  registry.add(">>" + test, test_ranges<&Range::precedes, true>).asks(SearchStrategy::kRight);
  registry.add("-|-" + test, test_ranges<&Range::is_adjacent_to>).asks(SearchStrategy::kAdjacent);
  registry.add("&<" + test, ends_no_later).asks(SearchStrategy::kEndsNoFurtherRight);
  registry.add("&>" + test, starts_no_earlier).asks(SearchStrategy::kStartsNoFurtherLeft);

  const std::string combination = "(anyrange, anyrange) -> anyrange";
  registry.add("+" + combination, range_union);
  registry.add("*" + combination, range_intersection);
  registry.add("-" + combination, range_difference);
  registry.add("range_merge" + combination, range_merge);
}

}  // namespace sw
