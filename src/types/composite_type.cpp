#include "types/composite_type.h"

#include <optional>
#include <set>
#include <utility>

#include "base/stack_depth.h"
#include "types/array.h"
#include "types/container/binary_member.h"
#include "types/container/composite_fields.h"
#include "types/domain_type.h"
#include "types/key_parts.h"

namespace sw {
namespace {

// Takes the place of the NULLs that end a value, and so follows whatever begins a member's key.
constexpr char kOnlyNullsFollow = 3;

class CompositeText {
 public:
  explicit CompositeText(std::string_view text) : text_(text), rest_(text) {
    skip_spaces(rest_);
    if (!take_char(rest_, '(')) throw malformed("Missing left parenthesis.");
  }

  // Nullopt is NULL.
  std::optional<std::string> next_field() {
    if (!std::exchange(is_first_, false) && !take_char(rest_, ',')) {
      throw malformed("Too few columns.");
    }
    if (is_at_delimiter()) return std::nullopt;
    std::string field;
    for (bool is_quoted = false; is_quoted || !is_at_delimiter();) {
      const char c = next_char();
      if (c != '"') {
        field.push_back(c == '\\' ? next_char() : c);
      } else if (is_quoted && take_char(rest_, '"')) {
        field.push_back('"');
      } else {
        is_quoted = !is_quoted;
      }
    }
    return field;
  }

  void finish() {
    if (!take_char(rest_, ')')) throw malformed("Too many columns.");
    if (!trim_spaces(rest_).empty()) throw malformed("Junk after right parenthesis.");
  }

 private:
  bool is_at_delimiter() const { return rest_.starts_with(',') || rest_.starts_with(')'); }

  char next_char() {
    if (rest_.empty()) throw malformed("Unexpected end of input.");
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  SqlError malformed(std::string detail) const {
    return SqlError(SqlState::kInvalidTextRepresentation,
                    fmt::format("malformed record literal: \"{}\"", text_))
        .detail(std::move(detail));
  }

  std::string_view text_;
  std::string_view rest_;
  bool is_first_ = true;
};

Value within_domain(ColumnType type, Value value, const FormatContext& context, Arena& arena) {
  if (type.domain != nullptr && context.names != nullptr) {
    context.names->check_domain(*type.domain, value, arena);
  }
  return value;
}

// Types may share the types of their attributes, so `seen` keeps the walk from being exponential.
bool orders_all_members(const Type& type, std::set<const Type*>& seen) {
  check_stack_depth();
  if (type.is_array()) return orders_all_members(value_type_of(*type.element_type()), seen);
  if (!is_composite(type)) return type.is_ordered();
  return !seen.insert(&type).second ||
         std::ranges::all_of(as_composite(type).version().attributes, [&](const auto& attribute) {
           return orders_all_members(*attribute.type.type, seen);
         });
}

}  // namespace

CompositeType::CompositeType(Oid oid, Oid array_oid, Oid relation, std::string name,
                             CompositeVersion first)
    : Type({.oid = oid,
            .name = std::move(name),
            .category = TypeCategory::kComposite,
            .text_depends_on_session = true}),
      relation_(relation),
      array_(make_array_type(array_oid, *this)),
      committed_(&versions_.emplace_back(std::move(first))) {}

const CompositeVersion& CompositeType::version() const {
  const CompositeVersion* proposed = proposed_.load();
  return proposed != nullptr && proposer_.load() == WorkingSession::current() ? *proposed
                                                                              : *committed_.load();
}

const CompositeVersion* CompositeType::propose(CompositeVersion next) {
  const CompositeVersion* earlier = proposed_.load();
  if (next == *(earlier != nullptr ? earlier : committed_.load())) return earlier;
  proposer_ = WorkingSession::current();
  proposed_ = &versions_.emplace_back(std::move(next));
  return earlier;
}

void CompositeType::withdraw(const CompositeVersion* earlier_proposal) noexcept {
  proposed_ = earlier_proposal;
}

void CompositeType::commit() noexcept {
  if (const CompositeVersion* proposed = proposed_.load()) committed_ = proposed;
  proposed_ = nullptr;
}

void CompositeType::free_old_versions() noexcept {
  versions_.remove_if([&](const CompositeVersion& each) { return &each != committed_.load(); });
}

std::string CompositeType::display_name(std::int32_t) const { return version().display_name; }

Value CompositeType::parse_text(std::string_view text, const FormatContext& context,
                                Arena& arena) const {
  check_stack_depth();
  CompositeText in(text);
  CompositeWriter out;
  for (const auto& [name, type, number] : version().attributes) {
    const std::optional<std::string> field = in.next_field();
    const Value value = field ? parse_text_as(type, *field, context, arena) : Value();
    out.add(number, *type.type, within_domain(type, value, context, arena));
  }
  in.finish();
  return out.finish(arena);
}

Value CompositeType::parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const {
  check_stack_depth();
  const CompositeAttributes& attributes = version().attributes;
  BinaryInput in(bytes);
  if (const auto count = in.read<std::int32_t>(); count != std::ssize(attributes)) {
    throw SqlError(
        SqlState::kDatatypeMismatch,
        fmt::format("wrong number of columns: {}, expected {}", count, attributes.size()));
  }
  CompositeWriter out;
  for (const auto& [name, type, number] : attributes) {
    const Type& declared = *as_declared(type).type;
    // The oids of users' types differ between databases, so they prove nothing.
    const Oid given = in.read<Oid>();
    if (given != declared.oid() && std::max(given, declared.oid()) < kFirstUserOid) {
      throw SqlError(SqlState::kDatatypeMismatch,
                     fmt::format("binary data has type {} instead of expected {} in column \"{}\"",
                                 given, declared.oid(), name));
    }
    Value value = read_binary_member(declared, in, context, arena);
    if (!value.is_null() && type.modifier >= 0) {
      value = type.type->apply_modifier(value, type.modifier, false, arena);
    }
    out.add(number, *type.type, within_domain(type, value, context, arena));
  }
  in.finish();
  return out.finish(arena);
}

void CompositeType::append_text(Value value, const FormatContext& context, std::string& out) const {
  append_fields_text(fields_of_value(*this, value), context, out);
}

void CompositeType::append_binary(Value value, const FormatContext& context,
                                  std::string& out) const {
  check_stack_depth();
  const CompositeAttributes& attributes = version().attributes;
  append_big_endian(static_cast<std::int32_t>(attributes.size()), out);
  CompositeReader in(value);
  for (const CompositeAttribute& attribute : attributes) {
    const Type& declared = *as_declared(attribute.type).type;
    append_big_endian(declared.oid(), out);
    append_binary_member(declared, in.read(attribute), context, out);
  }
}

bool CompositeType::is_ordered() const {
  std::set<const Type*> seen;
  return orders_all_members(*this, seen);
}

int CompositeType::compare(Value left, Value right) const {
  check_stack_depth();
  CompositeReader a(left);
  CompositeReader b(right);
  for (const CompositeAttribute& each : version().attributes) {
    if (const int order = compare_members(*each.type.type, a.read(each), b.read(each))) {
      return order;
    }
  }
  return 0;
}

void CompositeType::append_key(Value value, std::string& out) const {
  check_stack_depth();
  std::size_t end = out.size();
  CompositeReader in(value);
  for (const CompositeAttribute& attribute : version().attributes) {
    const Value field = in.read(attribute);
    append_member_key(*attribute.type.type, field, out);
    if (!field.is_null()) end = out.size();
  }
  out.resize(end);
  out.push_back(kOnlyNullsFollow);
}

Value CompositeType::read_key(Bytes& key, Arena& arena) const {
  check_stack_depth();
  CompositeWriter out;
  for (const auto& [name, type, number] : version().attributes) {
    if (key.starts_with(kOnlyNullsFollow)) break;
    out.add(number, *type.type, read_member_key(*type.type, key, arena));
  }
  if (!take_char(key, kOnlyNullsFollow)) throw corrupted("index key has too many fields");
  return out.finish(arena);
}

}  // namespace sw
