#include "executor/constraints/key_link.h"

#include <algorithm>

#include "catalog/catalog_session.h"
#include "expr/cast.h"
#include "txn/transaction.h"
#include "types/array.h"

namespace sw {

namespace {

std::vector<const Type*> types_of_columns(const TableEntry& table,
                                          const std::vector<ColumnNo>& columns) {
  std::vector<const Type*> types;
  for (const ColumnNo column : columns) types.push_back(table.columns[column].type.type);
  return types;
}

}  // namespace

KeyReader::KeyReader(const TableEntry& table, const std::vector<ColumnNo>& columns,
                     const std::vector<const Type*>& types) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    ExprPtr value = make_column(table.columns[columns[i]].type, columns[i]);
    // Within a family there is nothing to convert, and narrowing could fail.
    if (value->type.type->key_family() != types[i]->key_family()) {
      value = make_cast(std::move(value), {types[i]}, false);
    }
    values_.emplace_back(value);
  }
}

void KeyReader::read(Row row, EvalContext& context, std::vector<Value>& key) const {
  key.clear();
  for (const CompiledExpr& value : values_) key.push_back(value.evaluate(row, context));
}

KeyLink::KeyLink(TablePtr child_table, const ForeignKey& foreign_key, TablePtr parent_table)
    : child(std::move(child_table)),
      key(foreign_key),
      parent(std::move(parent_table)),
      types(types_of_columns(*parent, key.referenced_columns)),
      child_reader(*child, key.columns, types),
      parent_reader(*parent, key.referenced_columns, types) {}

KeyLinkPtr KeyLink::lock(CatalogSession& catalog, LockMode mode) const {
  const TablePtr new_child = entry_cast<TableEntry>(catalog.lock_relation(child->oid, mode));
  const TablePtr new_parent =
      entry_cast<TableEntry>(catalog.lock_relation(parent->oid, LockMode::kRowShare));
  if (new_child == nullptr || new_parent == nullptr) return nullptr;
  const auto found = std::ranges::find(new_child->foreign_keys, key.oid, &ForeignKey::oid);
  if (found == new_child->foreign_keys.end()) return nullptr;
  auto link = std::make_shared<const KeyLink>(new_child, *found, new_parent);
  // A change of family rewrites the table, which validates the key afresh.
  const bool has_same_keys =
      std::ranges::equal(link->types, types, {}, &Type::key_family, &Type::key_family);
  return has_same_keys ? link : nullptr;
}

KeyList::KeyList(const ExecutionContext& context)
    : records_(context.temp_space,
               static_cast<std::size_t>(context.catalog.settings().work_mem_bytes)) {}

void KeyList::add(Row values) {
  packed_.clear();
  for (const Value value : values) append_element(value, packed_);
  if (packed_ == last_) return;
  records_.add(packed_);
  last_.swap(packed_);
}

void KeyList::for_each(std::size_t width, FunctionRef<void(Row)> visit) const {
  std::vector<Value> values(width);
  RecordStore::Reader reader;
  for (std::size_t position = 0; position < records_.size(); ++position) {
    ByteReader in(reader.at(records_, position));
    for (Value& value : values) value = read_element(in);
    visit(values);
  }
}

}  // namespace sw
