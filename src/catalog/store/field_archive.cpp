#include "catalog/store/field_archive.h"

#include "base/sql_error.h"
#include "catalog/user_types.h"
#include "expr/serialization.h"
#include "index/access_method.h"

namespace sw {
namespace {

enum class ValueTag : std::uint8_t { kNull = 0, kInline = 1, kBytes = 2 };

}  // namespace

void transfer(auto& io, EnumLabel& label) { io(label.name, label.key); }

void FieldWriter::field(OwnedValue& value) {
  const Value content = value.get();
  if (content.is_null()) {
    out_.fixed(ValueTag::kNull);
  } else if (content.has_bytes()) {
    out_.fixed(ValueTag::kBytes);
    out_.sized(content.as_bytes());
  } else {
    out_.fixed(ValueTag::kInline);
    out_.fixed(content.as_int());
  }
}

void FieldWriter::field(const Type*& type) { out_.fixed(type->oid()); }

void FieldWriter::field(const AccessMethod*& method) { out_.sized(method->traits().name); }

void FieldWriter::field(ExprPtr& expr) {
  out_.sized(expr == nullptr ? std::string() : serialize_expr(*expr));
}

void FieldWriter::field(EnumDefinitionPtr& definition) {
  EnumDefinition copy = *definition;
  (*this)(copy.display_name, copy.labels);
}

void FieldReader::field(OwnedValue& value) {
  switch (in_.fixed<ValueTag>()) {
    case ValueTag::kNull:
      return;
    case ValueTag::kInline:
      value = OwnedValue(Value::from_int(in_.fixed<std::int64_t>()));
      return;
    case ValueTag::kBytes:
      value = OwnedValue(Value::from_bytes(in_.sized()));
      return;
  }
  throw corrupted("the catalog holds a malformed value");
}

void FieldReader::field(const Type*& type) {
  const auto type_id = in_.fixed<Oid>();
  type = types_.find(type_id);
  if (type == nullptr) throw corrupted(fmt::format("the catalog names unknown type {}", type_id));
}

void FieldReader::field(const AccessMethod*& method) {
  const Bytes name = in_.sized();
  method = find_access_method(name);
  if (method == nullptr) {
    throw corrupted(fmt::format("the catalog names unknown access method \"{}\"", name));
  }
}

void FieldReader::field(ExprPtr& expr) {
  const Bytes bytes = in_.sized();
  if (bytes.empty()) return;
  expr = deserialize_expr(bytes, functions_, [&](Oid type) { return types_.find(type); });
}

void FieldReader::field(EnumDefinitionPtr& definition) {
  EnumDefinition read;
  (*this)(read.display_name, read.labels);
  definition = std::make_shared<const EnumDefinition>(std::move(read));
}

}  // namespace sw
