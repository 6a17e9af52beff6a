#include "system_views/system_relation.h"

#include <algorithm>
#include <map>

#include "base/check.h"
#include "system_views/system_row_types.h"
#include "types/array.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::size_t end = std::min(text.find(separator), text.size());
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(std::min(end + separator.size(), text.size()));
  return taken;
}

bool is_same_key(Value held, Value sought) {
  if (held.is_null()) return false;
  return held.has_bytes() ? held.as_bytes() == sought.as_bytes() : held.as_int() == sought.as_int();
}

}  // namespace

std::optional<std::int64_t> timestamp_of(std::int64_t wall_us) {
  constexpr std::int64_t kYear2000Us = 946'684'800'000'000;
  return only_if(wall_us != 0, wall_us - kYear2000Us);
}

SystemRows::SystemRows(CatalogSession& session, const Relation& relation, Row defaults,
                       VirtualTableEntry::RowConsumer consume)
    : session_(session),
      catalog_(session.latest()),
      relation_(relation),
      defaults_(defaults),
      consume_(consume) {}

void SystemRows::restrict_to(const SystemKey& key, Value value) {
  key_ = &key;
  sought_ = value;
}

void SystemRows::add_cells(std::span<const Cell> cells) {
  const std::vector<Column>& columns = relation_.columns;
  row_.assign(defaults_.begin(), defaults_.end());
  std::size_t number = 0;
  for (const Cell& cell : cells) {
    // Cells mostly come in the columns' order, so the search goes on from the last one.
    for (std::size_t tried = 0; columns[number].name != cell.column; ++tried) {
      SW_CHECK(tried < columns.size());
      if (++number == columns.size()) number = 0;
    }
    const bool takes_bytes = columns[number].type.type->stored_form() == StoredForm::kBytes;
    SW_CHECK(cell.value.is_null() || cell.value.has_bytes() == takes_bytes);
    row_[number] = cell.value;
  }
  if (key_ == nullptr || is_same_key(row_[*relation_.find_column(key_->column)], sought_)) {
    consume_(row_);
  }
  arena_.reset();
}

bool SystemRows::may_want(std::initializer_list<Cell> cells) const {
  return key_ == nullptr || std::ranges::none_of(cells, [&](const Cell& cell) {
           return cell.column == key_->column && !is_same_key(cell.value, sought_);
         });
}

std::vector<ObjectPtr> SystemRows::objects() const {
  const Oid database = session_.database();
  return key_ == nullptr ? catalog_->objects_in(database)
                         : key_->objects_for(*catalog_, database, sought_);
}

Value SystemRows::integers(const std::vector<std::int64_t>& numbers, std::int32_t lower_bound) {
  const std::span<Value> elements = arena_.allocate_array<Value>(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) elements[i] = Value::from_int(numbers[i]);
  return make_array(elements, arena_, lower_bound);
}

Value SystemRows::texts(const std::vector<std::string>& strings) {
  if (strings.empty()) return {};
  const std::span<Value> elements = arena_.allocate_array<Value>(strings.size());
  for (std::size_t i = 0; i < strings.size(); ++i) elements[i] = Value::from_bytes(strings[i]);
  return make_array(elements, arena_);
}

Value SystemRows::acl_of(const CatalogObject& object) {
  if (!object.acl) return {};
  std::vector<Value> items;
  for (const AclItem& item : *object.acl) {
    items.push_back(Value::from_bytes(arena_.copy(acl_item_text(*catalog_, item))));
  }
  return make_array(items, arena_);
}

VirtualTablePtr make_virtual_table(const SystemRelation& declaration, Oid oid) {
  auto table = std::make_shared<VirtualTableEntry>();
  table->oid = oid;
  table->parent = declaration.schema;
  table->name = declaration.name;
  table->is_view = declaration.oid == kNoOid;
  number_row_types(*table);

  const auto arena = std::make_shared<Arena>();
  std::vector<Value> defaults;
  for (std::string_view columns = declaration.columns; !columns.empty();) {
    std::string_view column = take_until(columns, ", ");
    const std::string_view name = take_until(column, " ");
    const Type* type = find_builtin_type(take_until(column, " = "));
    if (type == nullptr) panic(fmt::format("{}.{} has an unknown type", table->name, name));
    table->columns.push_back({.name = std::string(name), .type = {type}});
    defaults.push_back(column.empty() ? Value() : type->parse_text(column, {}, *arena));
  }

  std::map<ColumnNo, const SystemKey*> keys;
  for (const SystemKey& key : system_keys()) {
    if (key.relation != declaration.name) continue;
    table->keys.push_back(table->find_column(key.column).value());
    keys[table->keys.back()] = &key;
  }

  table->scan = [relation = table.get(), produce = declaration.produce, arena, defaults, keys](
                    CatalogSession& session, const std::optional<VirtualTableEntry::Lookup>& lookup,
                    VirtualTableEntry::RowConsumer consume) {
    if (produce == nullptr) return;
    SystemRows rows(session, *relation, defaults, consume);
    if (lookup) rows.restrict_to(*keys.at(lookup->column), lookup->value);
    produce(rows);
  };
  return table;
}

}  // namespace sw
