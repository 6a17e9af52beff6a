#include "catalog/view_updatability.h"
#include "system_views/functions/functions.h"

namespace sw {
namespace {

// PostgreSQL gives each kind of write a bit.
Value relation_is_updatable(const Call& call) {
  constexpr std::pair<Privileges, int> kBits[] = {
      {privilege::kUpdate, 4}, {privilege::kInsert, 8}, {privilege::kDelete, 16}};
  const RelationPtr relation = object_argument<Relation>(call);
  const Privileges writes =
      relation == nullptr
          ? 0
          : possible_writes(*relation, *catalog_of(call).snapshot(), {}, call[1].is_true());
  int bits = 0;
  for (const auto& [write, bit] : kBits) bits |= (writes & write) != 0 ? bit : 0;
  return Value::from_int(bits);
}

Value column_is_updatable(const Call& call) {
  constexpr Privileges kNeeded = privilege::kUpdate | privilege::kDelete;
  const RelationPtr relation = object_argument<Relation>(call);
  const std::int64_t number = call.integer(1);
  if (relation == nullptr || number < 1) return Value::from_bool(false);
  // As in PostgreSQL, a table is updatable in whatever column is asked for.
  const auto column = static_cast<ColumnNo>(std::min<std::int64_t>(number, kMaxColumns) - 1);
  const Privileges writes =
      possible_writes(*relation, *catalog_of(call).snapshot(), column, call[2].is_true());
  return Value::from_bool((writes & kNeeded) == kNeeded);
}

}  // namespace

void register_updatability_functions(FunctionRegistry& registry) {
  registry.add("pg_relation_is_updatable(regclass, bool) -> int4", relation_is_updatable).stable();
  registry.add("pg_column_is_updatable(regclass, int2, bool) -> bool", column_is_updatable)
      .stable();
}

}  // namespace sw
