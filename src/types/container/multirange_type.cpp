#include "types/container/multirange_type.h"

#include <utility>

#include "types/container/binary_member.h"
#include "types/key_parts.h"
#include "types/multirange.h"
#include "types/ordering.h"

namespace sw {
namespace {

class MultirangeType final : public Type {
 public:
  MultirangeType(Oid oid, std::string name, const Type& range)
      : Type({.oid = oid,
              .name = std::move(name),
              .category = TypeCategory::kRange,
              .text_depends_on_session = range.text_depends_on_session(),
              .element = range.element_type(),
              .range = &range}) {}

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override {
    const auto require = [&](bool is_there, std::string_view what) {
      if (is_there) return;
      throw SqlError(SqlState::kInvalidTextRepresentation,
                     fmt::format("malformed multirange literal: \"{}\"", text))
          .detail(fmt::format("Expected {}.", what));
    };
    std::string_view rest = trim_spaces(text);
    require(take_char(rest, '{'), "a left brace");
    std::vector<Range> ranges;
    for (skip_spaces(rest); !take_char(rest, '}'); skip_spaces(rest)) {
      require(ranges.empty() || take_char(rest, ','), "a comma or a right brace");
      const std::string_view range = take_range_text(rest);
      require(!range.empty(), "a range");
      ranges.push_back(Range::from_value(range_type()->parse_text(range, context, arena)));
    }
    require(rest.empty(), "nothing after the right brace");
    return Multirange(*element_type(), std::move(ranges)).to_value(arena);
  }

  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    out.push_back('{');
    for (ByteReader in(value.as_bytes()); !in.at_end();) {
      range_type()->append_text(take_range(in), context, out);
      if (!in.at_end()) out.push_back(',');
    }
    out.push_back('}');
  }

  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override {
    BinaryInput in(bytes);
    std::vector<Range> ranges;
    for (const auto count = in.read<std::uint32_t>(); ranges.size() < count;) {
      const Value range = read_binary_member(*range_type(), in, context, arena);
      if (range.is_null()) throw invalid_binary();
      ranges.push_back(Range::from_value(range));
    }
    in.finish();
    return Multirange(*element_type(), std::move(ranges)).to_value(arena);
  }
  void append_binary(Value value, const FormatContext& context, std::string& out) const override {
    std::uint32_t count = 0;
    std::string members;
    for (ByteReader in(value.as_bytes()); !in.at_end(); ++count) {
      append_binary_member(*range_type(), take_range(in), context, members);
    }
    append_big_endian(count, out);
    out += members;
  }

  bool is_ordered() const override { return true; }
  int compare(Value left, Value right) const override {
    ByteReader a(left.as_bytes());
    ByteReader b(right.as_bytes());
    while (!a.at_end() && !b.at_end()) {
      if (const int order = range_type()->compare(take_range(a), take_range(b))) return order;
    }
    return three_way(b.at_end(), a.at_end());
  }

  void append_key(Value value, std::string& out) const override {
    for (ByteReader in(value.as_bytes()); !in.at_end();) {
      append_member_key(*range_type(), take_range(in), out);
    }
    out.push_back(kEndOfMembers);
  }
  Value read_key(Bytes& key, Arena& arena) const override {
    std::string stored;
    while (!take_char(key, kEndOfMembers)) {
      ByteWriter(stored).sized(read_member_key(*range_type(), key, arena).as_bytes());
    }
    return Value::from_bytes(arena.copy(stored));
  }
  bool key_is_lossless() const override { return range_type()->key_is_lossless(); }

 private:
  static Value take_range(ByteReader& in) { return Value::from_bytes(in.sized()); }

  // "empty", or up to the first closing bracket that is neither quoted nor escaped. Nothing if no
  // range stands there.
  static std::string_view take_range_text(std::string_view& rest) {
    skip_spaces(rest);
    if (rest.find_first_of("[(") != 0) {
      const std::string_view word = take_while(rest, is_letter);
      return equals_ignoring_case(word, "empty") ? word : "";
    }
    bool is_quoted = false;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      if (rest[i] == '\\') {
        ++i;
      } else if (rest[i] == '"') {
        is_quoted = !is_quoted;
      } else if (!is_quoted && (rest[i] == ']' || rest[i] == ')')) {
        return std::exchange(rest, rest.substr(i + 1)).substr(0, i + 1);
      }
    }
    return {};
  }
};

}  // namespace

std::unique_ptr<Type> make_multirange_type(Oid oid, std::string name, const Type& range) {
  return std::make_unique<MultirangeType>(oid, std::move(name), range);
}

}  // namespace sw
