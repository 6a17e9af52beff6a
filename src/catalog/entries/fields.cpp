#include "catalog/entries/fields.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/stored_expression.h"
#include "catalog/user_types.h"
#include "expr/serialization.h"

namespace sw {
namespace {

enum class ValueTag : std::uint8_t { kNull = 0, kInline = 1, kBytes = 2 };

}  // namespace

Oid FieldContext::renumbered(Oid oid) const {
  if (new_oids == nullptr) return oid;
  const auto found = new_oids->find(oid);
  return found == new_oids->end() ? oid : found->second;
}

std::string Fields::write(List list, FieldContext& context) {
  Fields fields(context, /*is_reading=*/false);
  list(fields);
  return std::move(fields.written_);
}

void Fields::read(Bytes bytes, List list, FieldContext& context) {
  Fields fields(context, /*is_reading=*/true);
  for (ByteReader in(bytes); !in.at_end();) {
    const auto tag = static_cast<Tag>(in.varint());
    fields.unread_.emplace_back(tag, in.sized());
  }
  list(fields);
  if (fields.unread_.empty()) return;
  throw unsupported(fmt::format("field {} of a catalog object", fields.unread_.front().first))
      .hint("A later release has written to this folder.");
}

void Fields::reference(Tag tag, Oid& oid) {
  (*this)(tag, oid);
  if (is_reading_) oid = context_.renumbered(oid);
}

void Fields::reference(Tag tag, std::vector<Oid>& oids) {
  (*this)(tag, oids);
  if (!is_reading_) return;
  for (Oid& oid : oids) oid = context_.renumbered(oid);
}

void Fields::own(Tag tag, Oid& oid) {
  reference(tag, oid);
  if (oid != 0) context_.own_oids.push_back(oid);
}

void Fields::own(Tag tag, std::vector<Oid>& oids) {
  reference(tag, oids);
  context_.own_oids.insert(context_.own_oids.end(), oids.begin(), oids.end());
}

void Fields::append(Tag tag, Bytes payload) {
  ByteWriter out(written_);
  out.varint(tag);
  out.sized(payload);
}

std::optional<Bytes> Fields::take(Tag tag) {
  const auto found = std::ranges::find(unread_, tag, &std::pair<Tag, Bytes>::first);
  if (found == unread_.end()) return std::nullopt;
  const Bytes payload = found->second;
  unread_.erase(found);
  return payload;
}

void Fields::put(ByteWriter& out, OwnedValue& value) {
  const Value content = value.get();
  if (content.is_null()) {
    out.fixed(ValueTag::kNull);
  } else if (content.has_bytes()) {
    out.fixed(ValueTag::kBytes);
    out.sized(content.as_bytes());
  } else {
    out.fixed(ValueTag::kInline);
    out.fixed(content.as_int());
  }
}

void Fields::put(ByteWriter& out, const Type*& type) { out.varint(type ? type->oid() : 0); }

void Fields::put(ByteWriter& out, ColumnType& type) {
  put(out, type.type);
  out.fixed(type.modifier);
  put(out, type.domain);
}

void Fields::put(ByteWriter& out, ExprPtr& expr) {
  out.sized(expr == nullptr ? std::string() : serialize_expr(*expr));
}

void Fields::get(ByteReader& in, OwnedValue& value) { value = read_stored_value(in); }

void Fields::get(ByteReader& in, const Type*& type) {
  const auto oid = static_cast<Oid>(in.varint());
  if (oid == 0 || context_.types == nullptr) return;
  type = &context_.types->require(context_.renumbered(oid));
}

void Fields::get(ByteReader& in, ColumnType& type) {
  get(in, type.type);
  type.modifier = in.fixed<std::int32_t>();
  get(in, type.domain);
}

void Fields::get(ByteReader& in, ExprPtr& expr) {
  const Bytes bytes = in.sized();
  if (bytes.empty() || context_.functions == nullptr) return;
  const auto find_type = [&](Oid type) { return context_.types->find(context_.renumbered(type)); };
  const auto find_user_function = [&](Oid function) -> const Function* {
    const auto found = context_.user_functions->find(context_.renumbered(function));
    return found == context_.user_functions->end() ? nullptr : found->second.get();
  };
  expr = deserialize_expr(bytes, *context_.functions, find_type, find_user_function);
  if (context_.new_oids == nullptr) return;
  expr = renumber_named_objects(expr, [&](Oid oid) { return context_.renumbered(oid); });
}

OwnedValue read_stored_value(ByteReader& in) {
  switch (in.fixed<ValueTag>()) {
    case ValueTag::kNull:
      return {};
    case ValueTag::kInline:
      return OwnedValue(Value::from_int(in.fixed<std::int64_t>()));
    case ValueTag::kBytes:
      return OwnedValue(Value::from_bytes(in.sized()));
  }
  throw corrupted("the catalog holds a malformed value");
}

}  // namespace sw
