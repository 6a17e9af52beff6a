#include "expr/functions/json/builder.h"

#include <unordered_set>
#include <utility>

#include "base/stack_depth.h"
#include "expr/functions/json/arguments.h"
#include "types/composite.h"
#include "types/datetime/datetime_text.h"
#include "types/domain_type.h"

namespace sw {
namespace {

constexpr SqlState kDuplicateJsonObjectKeyValue = sql_state("22030");

bool is_sql_container(const Type& type) { return type.is_array() || has_fields(type); }

bool is_json_type(const Type& type) {
  return type.oid() == type_oid::kJson || type.oid() == type_oid::kJsonb;
}

}  // namespace

void JsonBuilder::add_value(const Type& type, Value value) {
  pacer_.step(value.as_bytes().size());
  if (value.is_null()) {
    out_ += "null";
  } else if (type.is_array()) {
    const ArrayView array(value);
    ArrayView::Iterator next = array.begin();
    add_array_level(value_type_of(*type.element_type()), array.dimensions(), next);
  } else if (has_fields(type)) {
    add_record(type, value);
  } else {
    const std::string text = scalar_text(type, value);
    const bool is_number = type.category() == TypeCategory::kNumeric &&
                           type.key_family() != type_oid::kOid && type.oid() != type_oid::kMoney &&
                           is_digit(text.back());
    if (is_number || &type == bool_type() || is_json_type(type)) {
      out_ += text;
    } else {
      append_json_string(text, out_);
    }
  }
  check_value_size(out_.size());
}

void JsonBuilder::add_array(Row elements, TypeAt type_at, JsonRules rules, bool breaks_lines) {
  out_ += '[';
  bool is_first = true;
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const bool is_null = elements[i].is_null();
    if (is_null && rules.skips_nulls) continue;
    const Type& type = type_at(i);
    if (!std::exchange(is_first, false)) {
      out_ += breaks_lines && !is_null && is_sql_container(type) ? ", \n " : ", ";
    }
    add_value(type, elements[i]);
  }
  out_ += ']';
}

void JsonBuilder::add_object(Row members, TypeAt type_at, JsonRules rules,
                             std::string_view padding) {
  if (members.size() % 2 != 0) {
    throw invalid_json_operand("argument list must have even number of elements");
  }
  out_ += '{';
  out_ += padding;
  std::unordered_set<std::string> keys;
  std::string_view separator;
  for (std::size_t i = 0; i < members.size(); i += 2) {
    const std::string key = key_text(type_at(i), members[i], rules);
    pacer_.step(key.size());
    if (rules.has_unique_keys && !keys.insert(key).second) {
      throw SqlError(kDuplicateJsonObjectKeyValue,
                     fmt::format(R"(duplicate JSON object key value: "{}")", key));
    }
    if (rules.skips_nulls && members[i + 1].is_null()) continue;
    out_ += std::exchange(separator, ", ");
    append_json_string(key, out_);
    out_ += " : ";
    add_value(type_at(i + 1), members[i + 1]);
  }
  out_ += padding;
  out_ += '}';
}

Value JsonBuilder::finish() const {
  if (is_binary_) return parse_jsonb(out_, *context_.arena);
  check_value_size(out_.size());
  check_json_text_depth(out_);
  return Value::from_bytes(context_.arena->copy(out_));
}

std::string JsonBuilder::key_text(const Type& type, Value key, JsonRules rules) const {
  if (key.is_null()) {
    throw SqlError(rules.is_legacy || is_binary_ ? SqlState::kInvalidParameterValue
                                                 : SqlState::kNullValueNotAllowed,
                   "object key must not be null");
  }
  if (is_sql_container(type) || is_json_type(type)) {
    throw invalid_json_operand("key value must be scalar, not array, composite, or json");
  }
  return scalar_text(type, key);
}

std::string JsonBuilder::scalar_text(const Type& type, Value value) const {
  if (&type == bool_type()) return value.is_true() ? "true" : "false";
  // Dates and timestamps ignore DateStyle.
  if (&type == date_type()) return to_text(type, value);
  const bool has_zone = &type == timestamptz_type();
  if ((!has_zone && &type != timestamp_type()) || !is_finite_timestamp(value.as_int())) {
    return to_text(type, value, context_.format);
  }
  std::optional<std::int64_t> offset_s;
  if (has_zone) offset_s = TimeZone::of_session(context_.format).offset_at(value.as_int());
  std::string text;
  append_xsd_timestamp(value.as_int() + offset_s.value_or(0) * kUsPerSecond, offset_s, text);
  return text;
}

void JsonBuilder::add_array_level(const Type& element, std::span<const ArrayDimension> dimensions,
                                  ArrayView::Iterator& next) {
  const std::string_view comma = std::exchange(next_comma_, ",");
  out_ += '[';
  for (std::int32_t i = 0; !dimensions.empty() && i < dimensions[0].length; ++i) {
    if (i > 0) out_ += comma;
    if (dimensions.size() > 1) {
      add_array_level(element, dimensions.subspan(1), next);
    } else {
      add_value(element, *next);
      ++next;
    }
  }
  out_ += ']';
}

void JsonBuilder::add_record(const Type& type, Value record) {
  check_stack_depth();
  const std::string_view comma = std::exchange(next_comma_, ",");
  out_ += '{';
  std::string_view separator;
  for (const RecordField& field : fields_of_value(type, record)) {
    out_ += std::exchange(separator, comma);
    append_json_string(field.name, out_);
    out_ += ':';
    add_value(*field.type, field.value);
  }
  out_ += '}';
}

}  // namespace sw
