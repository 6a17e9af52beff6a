#include "types/record.h"

#include <algorithm>
#include <utility>

#include "base/stack_depth.h"
#include "types/array.h"
#include "types/container/binary_member.h"
#include "types/key_parts.h"
#include "types/type_family.h"

namespace sw {
namespace {

// Begins every record. Those that format 1 stored begin with the length of a name, which is not
// zero, and their addresses must never be followed.
constexpr char kRecordMark = '\0';

class RecordType final : public Type {
 public:
  RecordType()
      : Type({.oid = type_oid::kRecord,
              .name = "record",
              .category = TypeCategory::kPseudo,
              .text_depends_on_session = true}) {}

  Value parse_text(std::string_view, const FormatContext&, Arena&) const override {
    throw unsupported("input of anonymous composite types");
  }
  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override {
    return parse_text(bytes, context, arena);
  }

  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    append_fields_text(record_fields(value), context, out);
  }

  void append_binary(Value value, const FormatContext& context, std::string& out) const override {
    check_stack_depth();
    const std::vector<RecordField> fields = record_fields(value);
    append_big_endian(static_cast<std::int32_t>(fields.size()), out);
    for (const RecordField& field : fields) {
      append_big_endian(field.type->oid(), out);
      append_binary_member(*field.type, field.value, context, out);
    }
  }

  bool is_ordered() const override { return true; }

  int compare(Value left, Value right) const override {
    return compare_records(left, right, compare_members);
  }

  void append_key(Value value, std::string& out) const override {
    check_stack_depth();
    for (const RecordField& field : record_fields(value)) {
      append_member_key(*field.type, field.value, out);
    }
    out.push_back(kEndOfMembers);
  }
  Value read_key(Bytes&, Arena&) const override {
    throw unsupported("reading a record back from a key");
  }
  bool key_is_lossless() const override { return false; }
};

}  // namespace

Value make_record(std::span<const RecordField> fields, Arena& arena) {
  std::string bytes(1, kRecordMark);
  for (const RecordField& field : fields) {
    ByteWriter(bytes).sized(field.name);
    ByteWriter(bytes).fixed(reinterpret_cast<std::uintptr_t>(field.type));
    append_element(field.value, bytes);
    check_value_size(bytes.size());
  }
  return Value::from_bytes(arena.copy(bytes));
}

std::vector<RecordField> record_fields(Value record) {
  if (!record.as_bytes().starts_with(kRecordMark)) throw unreadable_record();
  std::vector<RecordField> fields;
  for (ByteReader in(record.as_bytes().substr(1)); !in.at_end();) {
    RecordField& field = fields.emplace_back();
    field.name = in.sized();
    field.type = reinterpret_cast<const Type*>(in.fixed<std::uintptr_t>());
    field.value = read_element(in);
  }
  return fields;
}

int compare_records(Value left, Value right, int (*compare_fields)(const Type&, Value, Value)) {
  check_stack_depth();
  const std::vector<RecordField> a = record_fields(left);
  const std::vector<RecordField> b = record_fields(right);
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (a[i].type != b[i].type) {
      throw SqlError(
          SqlState::kDatatypeMismatch,
          fmt::format("cannot compare dissimilar column types {} and {} at record column {}",
                      a[i].type->display_name(), b[i].type->display_name(), i + 1));
    }
    if (const int order = compare_fields(*a[i].type, a[i].value, b[i].value)) return order;
  }
  if (a.size() == b.size()) return 0;
  throw SqlError(SqlState::kDatatypeMismatch,
                 "cannot compare record types with different numbers of columns");
}

SqlError unreadable_record() {
  return SqlError(SqlState::kObjectNotInPrerequisiteState,
                  "a column of type record[] cannot be read or written")
      .detail("An earlier release stored its values without the types of their fields.")
      .hint("Drop the column. The other columns of its table are intact.");
}

void append_fields_text(std::span<const RecordField> fields, const FormatContext& context,
                        std::string& out) {
  check_stack_depth();
  out.push_back('(');
  std::string_view separator;
  for (const RecordField& field : fields) {
    out += std::exchange(separator, ",");
    if (field.value.is_null()) continue;
    append_quoted_field(to_text(*field.type, field.value, context), "(),", out);
  }
  out.push_back(')');
}

void append_quoted_field(std::string_view text, std::string_view special, std::string& out) {
  const bool is_plain = !text.empty() && text.find_first_of(special) == std::string_view::npos &&
                        text.find_first_of("\"\\ \t\n\r\v\f") == std::string_view::npos;
  // Quotes double at each level of nesting, so a small value can have an enormous text.
  const auto is_doubled = [](char c) { return c == '"' || c == '\\'; };
  check_value_size(text.size() + std::ranges::count_if(text, is_doubled));
  if (!is_plain) out.push_back('"');
  for (const char c : text) {
    if (is_doubled(c)) out.push_back(c);
    out.push_back(c);
  }
  if (!is_plain) out.push_back('"');
}

void add_record_type(TypeList& types) { types.add(std::make_unique<RecordType>(), 2287); }

}  // namespace sw
