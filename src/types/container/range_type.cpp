#include "types/container/binary_member.h"
#include "types/container/multirange_type.h"
#include "types/key_parts.h"
#include "types/ordering.h"
#include "types/range.h"
#include "types/record.h"
#include "types/type_family.h"

namespace sw {
namespace {

class RangeType final : public Type {
 public:
  RangeType(Oid oid, std::string name, const Type& element)
      : Type({.oid = oid,
              .name = std::move(name),
              .category = TypeCategory::kRange,
              .text_depends_on_session = element.text_depends_on_session(),
              .element = &element}) {}

  const Type* multirange_type() const override { return multirange_; }
  // Called once, before either type is shared.
  void set_multirange_type(const Type* multirange) { multirange_ = multirange; }

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override {
    std::string_view rest = trim_spaces(text);
    Range range{.is_empty = equals_ignoring_case(rest, "empty")};
    if (range.is_empty) return range.to_value(element(), arena);

    range.lower.is_inclusive = take_char(rest, '[');
    const bool has_opening = range.lower.is_inclusive || take_char(rest, '(');
    const std::optional<std::string> lower = take_bound_text(rest);
    const bool has_comma = take_char(rest, ',');
    const std::optional<std::string> upper = take_bound_text(rest);
    range.upper.is_inclusive = rest == "]";
    if (!has_opening || !has_comma || (rest != "]" && rest != ")")) {
      throw SqlError(SqlState::kInvalidTextRepresentation,
                     fmt::format("malformed range literal: \"{}\"", text));
    }
    if (lower) range.lower.value = element().parse_text(*lower, context, arena);
    if (upper) range.upper.value = element().parse_text(*upper, context, arena);
    return range.to_value(element(), arena);
  }

  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    const Range range = Range::from_value(value);
    if (range.is_empty) {
      out += "empty";
      return;
    }
    const auto append_bound = [&](Value bound) {
      if (!bound.is_null()) append_quoted_field(to_text(element(), bound, context), "()[],", out);
    };
    out.push_back(range.lower.is_inclusive ? '[' : '(');
    append_bound(range.lower.value);
    out.push_back(',');
    append_bound(range.upper.value);
    out.push_back(range.upper.is_inclusive ? ']' : ')');
  }

  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override {
    BinaryInput in(bytes);
    const Range range = Range::from_flags(
        in.read<std::uint8_t>(), [&] { return read_binary_member(element(), in, context, arena); });
    in.finish();
    return range.to_value(element(), arena);
  }
  void append_binary(Value value, const FormatContext& context, std::string& out) const override {
    const Range range = Range::from_value(value);
    out.push_back(static_cast<char>(range.flags()));
    for (const Value bound : {range.lower.value, range.upper.value}) {
      if (!bound.is_null()) append_binary_member(element(), bound, context, out);
    }
  }

  bool is_ordered() const override { return true; }
  int compare(Value left, Value right) const override {
    const Range a = Range::from_value(left);
    const Range b = Range::from_value(right);
    if (a.is_empty || b.is_empty) return three_way(b.is_empty, a.is_empty);
    const int by_lower = compare_bounds(element(), a.lower, b.lower);
    return by_lower != 0 ? by_lower : compare_bounds(element(), a.upper, b.upper);
  }

  // A marker for each bound and, if it is finite, its value and whether it lies just after that.
  void append_key(Value value, std::string& out) const override {
    const Range range = Range::from_value(value);
    if (range.is_empty) return out.push_back(kEmptyKey);
    for (const RangeBound& bound : {range.lower, range.upper}) {
      if (bound.value.is_null()) {
        out.push_back(bound.is_lower ? kNoLowerKey : kNoUpperKey);
        continue;
      }
      out.push_back(kFiniteKey);
      element().append_key(bound.value, out);
      out.push_back(bound.is_inclusive == bound.is_lower ? 0 : 1);
    }
  }
  Value read_key(Bytes& key, Arena& arena) const override {
    Range range{.is_empty = take_char(key, kEmptyKey)};
    for (RangeBound* bound : {&range.lower, &range.upper}) {
      if (range.is_empty || take_key_byte(key) != kFiniteKey) continue;
      bound->value = element().read_key(key, arena);
      bound->is_inclusive = (take_key_byte(key) == 0) == bound->is_lower;
    }
    return range.to_value(element(), arena);
  }
  bool key_is_lossless() const override { return element().key_is_lossless(); }

 private:
  static constexpr char kEmptyKey = 0;
  static constexpr char kNoLowerKey = 1;
  static constexpr char kFiniteKey = 2;
  static constexpr char kNoUpperKey = 3;

  const Type& element() const { return *element_type(); }

  // Nullopt if nothing at all comes before the next delimiter.
  static std::optional<std::string> take_bound_text(std::string_view& rest) {
    std::optional<std::string> text;
    bool is_quoted = false;
    while (!rest.empty() && (is_quoted || rest.substr(0, 1).find_first_of(",)]") != 0)) {
      if (!text) text.emplace();
      const bool is_escape =
          (rest[0] == '\\' && rest.size() > 1) || (is_quoted && rest.starts_with("\"\""));
      if (is_escape) rest.remove_prefix(1);
      if (rest[0] == '"' && !is_escape) {
        is_quoted = !is_quoted;
      } else {
        text->push_back(rest[0]);
      }
      rest.remove_prefix(1);
    }
    return text;
  }

  const Type* multirange_ = nullptr;
};

}  // namespace

void add_range_types(TypeList& types) {
  const auto add = [&](const std::string& stem, Oid element, Oid oid, Oid multirange_oid,
                       Oid multirange_array_oid) {
    auto range = std::make_unique<RangeType>(oid, stem + "range", *types.get(element));
    range->set_multirange_type(types.add(
        make_multirange_type(multirange_oid, stem + "multirange", *range), multirange_array_oid));
    types.add(std::move(range), oid + 1);
  };
  add("int4", type_oid::kInt4, 3904, 4451, 6150);
  add("num", type_oid::kNumeric, 3906, 4532, 6151);
  add("ts", type_oid::kTimestamp, 3908, 4533, 6152);
  add("tstz", type_oid::kTimestamptz, 3910, 4534, 6153);
  add("date", type_oid::kDate, 3912, 4535, 6155);
  add("int8", type_oid::kInt8, 3926, 4536, 6157);
}

}  // namespace sw
