#include "executor/scans/table_columns.h"

namespace sw {

namespace {

// The type xid shows the low 32 bits of an id.
Value as_xid(TxnId id) { return Value::from_int(static_cast<std::uint32_t>(raw(id))); }

}  // namespace

TableColumns::TableColumns(const TableSource& source, const Compiler& compiler)
    : source_(source), entry_(*source.relation->as<TableEntry>()) {
  for (ColumnNo number = 0; number < source.column_count; ++number) {
    if (!compiler.is_needed(source.id_of(number))) continue;
    wanted_.set(number);
    numbers_.push_back(number);
  }
  for (ColumnId id = source.id_of(SystemColumn::kCtid); source.defines(id); ++id) {
    wants_identity_ |= compiler.is_needed(id);
  }
}

void TableColumns::publish_identity(const RowIdentity& identity, std::span<Value> frame) const {
  frame[source_.id_of(SystemColumn::kCtid)] =
      Value::from_int(static_cast<std::int64_t>(identity.tid.pack()));
  frame[source_.id_of(SystemColumn::kXmin)] = as_xid(identity.xmin);
  frame[source_.id_of(SystemColumn::kXmax)] = as_xid(identity.xmax);
  frame[source_.id_of(SystemColumn::kTableOid)] = Value::from_int(entry_.oid);
}

void TableColumns::publish_xmax(TxnId xmax, std::span<Value> frame) const {
  frame[source_.id_of(SystemColumn::kXmax)] = as_xid(xmax);
}

}  // namespace sw
