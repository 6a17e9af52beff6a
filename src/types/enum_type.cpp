#include "types/enum_type.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "types/array.h"

namespace sw {
namespace {

// A key is a fraction whose digits are the bytes 1 to 255, so that it is also a valid text key. It
// never ends with the lowest digit, which leaves room below it.
constexpr int kLowestKeyDigit = 1;
constexpr int kPastKeyDigits = 256;

// An empty `low` is below every key, and an empty `high` above every key.
std::string enum_key_between(Bytes low, Bytes high) {
  const bool is_last = high.empty();
  bool is_below_high = is_last;
  std::string key;
  for (std::size_t i = 0;; ++i) {
    const int floor = i < low.size() ? static_cast<unsigned char>(low[i]) : kLowestKeyDigit;
    const int ceiling = is_below_high ? kPastKeyDigits : static_cast<unsigned char>(high[i]);
    if (ceiling - floor > 1) {
      // Labels are mostly appended, and small steps keep their keys short.
      key.push_back(static_cast<char>(is_last ? floor + 1 : (floor + ceiling) / 2));
      return key;
    }
    key.push_back(static_cast<char>(floor));
    is_below_high = floor < ceiling;
  }
}

}  // namespace

const EnumLabel* EnumDefinition::find_name(std::string_view name) const {
  const auto found = std::ranges::find(labels, name, &EnumLabel::name);
  return found == labels.end() ? nullptr : &*found;
}

const EnumLabel* EnumDefinition::find_key(Bytes key) const {
  const auto found = std::ranges::lower_bound(
      labels, key, {}, [](const EnumLabel& label) { return Bytes(label.key); });
  return found == labels.end() || found->key != key ? nullptr : &*found;
}

void EnumDefinition::insert(std::size_t position, std::string name) {
  const Bytes low = position > 0 ? Bytes(labels[position - 1].key) : Bytes();
  const Bytes high = position < labels.size() ? Bytes(labels[position].key) : Bytes();
  EnumLabel label{std::move(name), enum_key_between(low, high)};
  labels.insert(labels.begin() + static_cast<std::ptrdiff_t>(position), std::move(label));
}

EnumType::EnumType(Oid oid, Oid array_oid, std::string name)
    : TextType({.oid = oid,
                .name = name,
                .category = TypeCategory::kEnum,
                .length = 4,
                .text_depends_on_session = true}),
      array_(make_array_type(array_oid, *this)),
      fallback_(std::make_shared<EnumDefinition>(EnumDefinition{std::move(name)})) {}

EnumDefinitionPtr EnumType::definition(const FormatContext& context) const {
  if (context.names != nullptr) {
    if (EnumDefinitionPtr seen = context.names->enum_definition(oid())) return seen;
  }
  const std::scoped_lock lock(fallback_mutex_);
  return fallback_;
}

void EnumType::set_fallback_definition(EnumDefinitionPtr definition) {
  const std::scoped_lock lock(fallback_mutex_);
  fallback_ = std::move(definition);
}

std::string EnumType::display_name(std::int32_t) const { return definition({})->display_name; }

Value EnumType::parse_text(std::string_view text, const FormatContext& context,
                           Arena& arena) const {
  const EnumDefinitionPtr current = definition(context);
  if (const EnumLabel* label = current->find_name(text)) {
    return Value::from_bytes(arena.copy(label->key));
  }
  throw SqlError(
      SqlState::kInvalidTextRepresentation,
      fmt::format("invalid input value for enum {}: \"{}\"", current->display_name, text));
}

void EnumType::append_text(Value value, const FormatContext& context, std::string& out) const {
  EnumDefinitionPtr current = definition(context);
  const EnumLabel* label = current->find_key(value.as_bytes());
  if (label == nullptr) {
    // A row may bear a label that was added after the session last read the catalog.
    current = definition({});
    label = current->find_key(value.as_bytes());
  }
  if (label == nullptr) {
    throw SqlError(SqlState::kInvalidBinaryRepresentation,
                   fmt::format("invalid internal value for enum {}", current->display_name));
  }
  out += label->name;
}

void EnumType::append_binary(Value value, const FormatContext& context, std::string& out) const {
  append_text(value, context, out);
}

}  // namespace sw
