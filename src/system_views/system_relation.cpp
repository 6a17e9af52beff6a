#include "system_views/system_relation.h"

#include "base/check.h"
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

void SystemRows::add(std::initializer_list<Cell> cells) {
  row_.assign(defaults_.begin(), defaults_.end());
  for (const Cell& cell : cells) {
    const std::optional<ColumnNo> number = relation_.find_column(cell.column);
    SW_CHECK(number.has_value());
    const bool takes_bytes =
        relation_.columns[*number].type.type->stored_form() == StoredForm::kBytes;
    SW_CHECK(cell.value.is_null() || cell.value.has_bytes() == takes_bytes);
    row_[*number] = cell.value;
  }
  consume_(row_);
  arena_.reset();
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

  table->scan = [relation = table.get(), produce = declaration.produce, arena, defaults](
                    CatalogSession& session, VirtualTableEntry::RowConsumer consume) {
    if (produce == nullptr) return;
    SystemRows rows(session, *relation, defaults, consume);
    produce(rows);
  };
  return table;
}

}  // namespace sw
