// The class of the range types. A key is a ByteInterval of two bounds, which order as
// compare_bounds() does: a BoundKind, the element's key if it is finite, and a Nudge.
//
// A multirange is placed and searched as the least range that contains it. Its key is that range's,
// after its size, and then the value itself, which settles what the range leaves open.
#include <algorithm>
#include <array>
#include <vector>

#include "base/check.h"
#include "index/gist/interval_class.h"
#include "types/multirange.h"

namespace sw::gist {
namespace {

// Stored: never renumber. Both bounds of the empty range lie below all others.
enum class BoundKind : char { kOfEmptyRange = 0, kNoLower = 1, kFinite = 2, kNoUpper = 3 };
enum class Nudge : char { kJustBefore = 1, kAt = 2, kJustAfter = 3 };

std::string valueless_bound(BoundKind kind) {
  return {static_cast<char>(kind), static_cast<char>(Nudge::kAt)};
}

std::string encode_bound(const Type& element, const RangeBound& bound) {
  if (bound.value.is_null()) {
    return valueless_bound(bound.is_lower ? BoundKind::kNoLower : BoundKind::kNoUpper);
  }
  std::string bytes(1, static_cast<char>(BoundKind::kFinite));
  element.append_key(bound.value, bytes);
  const Nudge if_exclusive = bound.is_lower ? Nudge::kJustAfter : Nudge::kJustBefore;
  bytes.push_back(static_cast<char>(bound.is_inclusive ? Nudge::kAt : if_exclusive));
  return bytes;
}

void decode_bound(const Type& element, Bytes bytes, RangeBound& bound, Arena& arena) {
  if (static_cast<BoundKind>(bytes.front()) != BoundKind::kFinite) return;
  bound.is_inclusive = static_cast<Nudge>(bytes.back()) == Nudge::kAt;
  bytes.remove_prefix(1);
  bound.value = element.read_key(bytes, arena);
}

// The bound that touches this one from below (-1) or from above (1).
std::string adjoining(std::string bound, int side) {
  bound.back() = static_cast<char>(bound.back() + side);
  return bound;
}

// The ranges whose bounds lie within these limits. By default, all but the empty one.
struct Window {
  std::string least_low = valueless_bound(BoundKind::kNoLower);
  std::string greatest_low = valueless_bound(BoundKind::kNoUpper);
  std::string least_high = valueless_bound(BoundKind::kNoLower);
  std::string greatest_high = valueless_bound(BoundKind::kNoUpper);

  static Window exactly(const std::string& low, const std::string& high) {
    return {low, low, high, high};
  }
  static Window of_empty_range() {
    const std::string bound = valueless_bound(BoundKind::kOfEmptyRange);
    return exactly(bound, bound);
  }

  // Whether some range with its lower bound in `lows` and its upper in `highs` could be inside.
  bool admits(ByteInterval lows, ByteInterval highs) const {
    return compare_keys(lows.low, greatest_low) <= 0 && compare_keys(highs.high, least_high) >= 0 &&
           compare_keys(lows.high, least_low) >= 0 && compare_keys(highs.low, greatest_high) <= 0;
  }
};

using enum SearchStrategy;

constexpr std::array kRangeStrategies = {
    kOverlaps, kContains,           kContainedBy,         kLeft,
    kRight,    kEndsNoFurtherRight, kStartsNoFurtherLeft, kAdjacent};

// The ranges that stand so to `argument`.
std::vector<Window> windows_for(SearchStrategy strategy, const Type& element,
                                const Range& argument) {
  if (argument.is_empty) {
    if (strategy == kContains) return {Window(), Window::of_empty_range()};
    if (strategy == kContainedBy || strategy == kSame) return {Window::of_empty_range()};
    return {};
  }
  const std::string low = encode_bound(element, argument.lower);
  const std::string high = encode_bound(element, argument.upper);
  const std::string before = adjoining(low, -1);
  const std::string after = adjoining(high, 1);
  if (strategy == kSame) return {Window::exactly(low, high)};
  if (strategy == kOverlaps) return {{.greatest_low = high, .least_high = low}};
  if (strategy == kContains) return {{.greatest_low = low, .least_high = high}};
  if (strategy == kContainedBy)
    return {{.least_low = low, .greatest_high = high}, Window::of_empty_range()};
  if (strategy == kLeft) return {{.greatest_high = before}};
  if (strategy == kRight) return {{.least_low = after}};
  if (strategy == kEndsNoFurtherRight) return {{.greatest_high = high}};
  if (strategy == kStartsNoFurtherLeft) return {{.least_low = low}};
  SW_CHECK(strategy == kAdjacent);
  return {{.least_high = before, .greatest_high = before},
          {.least_low = after, .greatest_low = after}};
}

class WindowCondition : public Condition {
 public:
  explicit WindowCondition(std::vector<Window> windows) : windows_(std::move(windows)) {}

  bool holds_for(Bytes key) const override {
    const auto [low, high] = ByteInterval::read(key);
    return admits({low, low}, {high, high});
  }
  bool may_hold_within(Bytes cover) const override {
    const ByteInterval interval = ByteInterval::read(cover);
    return admits(interval, interval);
  }

 private:
  bool admits(ByteInterval lows, ByteInterval highs) const {
    return std::ranges::any_of(windows_,
                               [&](const Window& window) { return window.admits(lows, highs); });
  }

  std::vector<Window> windows_;
};

// The ByteInterval within a key of a column of `type`.
Bytes hull_in_key(const Type& type, Bytes key) {
  return type.is_multirange() ? ByteReader(key).sized() : key;
}

Value value_in_key(const Type& type, Bytes key, Arena& arena) {
  if (type.is_multirange()) {
    ByteReader in(key);
    in.sized();
    return Value::from_bytes(arena.copy(in.rest()));
  }
  const auto [low, high] = ByteInterval::read(key);
  Range range{.is_empty = static_cast<BoundKind>(low.front()) == BoundKind::kOfEmptyRange};
  decode_bound(*type.element_type(), low, range.lower, arena);
  decode_bound(*type.element_type(), high, range.upper, arena);
  return range.to_value(*type.element_type(), arena);
}

// For where either side is a multirange, whose gaps the windows do not see.
class MultirangeCondition final : public WindowCondition {
 public:
  MultirangeCondition(std::vector<Window> windows, SearchStrategy strategy, const Type& column,
                      const Type& argument_type, Value argument)
      : WindowCondition(std::move(windows)),
        strategy_(strategy),
        column_(column),
        owned_argument_(argument),
        argument_(*column.element_type(), argument_type, owned_argument_.get()) {}

  bool holds_for(Bytes key) const override {
    if (!WindowCondition::holds_for(hull_in_key(column_, key))) return false;
    Arena arena;
    return Multirange(*column_.element_type(), column_, value_in_key(column_, key, arena))
        .relates(strategy_, argument_);
  }

 private:
  SearchStrategy strategy_;
  const Type& column_;
  OwnedValue owned_argument_;
  Multirange argument_;
};

class RangeClass final : public IntervalClass {
 public:
  RangeClass(const Type& type, std::size_t bound_bytes)
      : IntervalClass(bound_bytes), type_(type), element_(*type.element_type()) {}

  void append_key(Value value, std::string& out) const override {
    if (type_.is_range()) return append_interval(Range::from_value(value), out);
    std::string hull;
    append_interval(Multirange(element_, type_, value).hull(), hull);
    ByteWriter(out).sized(hull);
    out += value.as_bytes();
  }
  Value read_key(Bytes key, Arena& arena) const override { return value_in_key(type_, key, arena); }

  void append_load_position(Bytes key, std::string& out) const override {
    const auto [low, high] = interval_of(key);
    out.append(low).append(high);
  }

  bool can_compare(ScanKey::Op op) const override { return op == ScanKey::Op::kEqual; }
  bool can_apply(SearchStrategy strategy, const Type& argument) const override {
    if (&argument == &type_ || &argument == type_.range_type() ||
        &argument == type_.multirange_type()) {
      return std::ranges::count(kRangeStrategies, strategy) > 0;
    }
    return strategy == kContains && argument.key_family() == element_.key_family();
  }
  std::unique_ptr<Condition> make_condition(const ScanKey& key) const override {
    const bool is_operator = key.op == ScanKey::Op::kOperator;
    const SearchStrategy strategy = is_operator ? key.strategy : kSame;
    const Type& given = is_operator && key.argument_type != nullptr ? *key.argument_type : type_;
    std::vector<Window> windows =
        windows_for(strategy, element_, Multirange(element_, given, key.argument).hull());
    if (!type_.is_multirange() && !given.is_multirange()) {
      return std::make_unique<WindowCondition>(std::move(windows));
    }
    return std::make_unique<MultirangeCondition>(std::move(windows), strategy, type_, given,
                                                 key.argument);
  }

 private:
  void append_interval(const Range& range, std::string& out) const {
    const auto encode = [&](const RangeBound& bound) {
      return range.is_empty ? valueless_bound(BoundKind::kOfEmptyRange)
                            : encode_bound(element_, bound);
    };
    ByteInterval{encode(range.lower), encode(range.upper)}.append_to(out);
  }
  ByteInterval interval_of(Bytes key) const override {
    return ByteInterval::read(hull_in_key(type_, key));
  }

  const Type& type_;
  const Type& element_;
};

}  // namespace

std::unique_ptr<OperatorClass> make_range_class(const Type& type, std::size_t bound_bytes) {
  return std::make_unique<RangeClass>(type, bound_bytes);
}

}  // namespace sw::gist
