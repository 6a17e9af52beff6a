// Taking apart the values of pg_snapshot and txid_snapshot. The engine has what makes them.
#include <algorithm>

#include "expr/function_family.h"
#include "expr/functions/listed_rows.h"
#include "types/builtin_types.h"
#include "types/scalar/unsigned_word.h"
#include "types/snapshot_value.h"

namespace sw {
namespace {

// The txid functions give as int8 what the others give as xid8.
Value transaction_id_result(std::uint64_t id, const Call& call) {
  return &call.result_type() == int8_type() ? Value::from_int(static_cast<std::int64_t>(id))
                                            : from_unsigned_word(id);
}

template <std::uint64_t SnapshotValue::* kBound>
Value snapshot_bound(const Call& call) {
  return transaction_id_result(SnapshotValue::from_value(call[0]).*kBound, call);
}

std::vector<Value> running_in_snapshot(const Call& call, Arena&) {
  const SnapshotValue snapshot = SnapshotValue::from_value(call[0]);
  std::vector<Value> ids;
  for (const std::uint64_t id : snapshot.running) ids.push_back(transaction_id_result(id, call));
  return ids;
}

Value is_visible_in_snapshot(const Call& call) {
  const std::uint64_t id = &call.type(0) == int8_type()
                               ? static_cast<std::uint64_t>(call.integer(0))
                               : as_unsigned_word(call[0]);
  const SnapshotValue snapshot = SnapshotValue::from_value(call[1]);
  return Value::from_bool(id < snapshot.xmax && !std::ranges::binary_search(snapshot.running, id));
}

}  // namespace

void add_snapshot_functions(FunctionRegistry& registry) {
  for (const auto& [prefix, id] : {std::pair("pg", "xid8"), std::pair("txid", "int8")}) {
    const auto accessor = [&, prefix = prefix, id = id](std::string_view part) {
      return fmt::format("{0}_snapshot_{1}({0}_snapshot) -> {2}", prefix, part, id);
    };
    registry.add(accessor("xmin"), snapshot_bound<&SnapshotValue::xmin>);
    registry.add(accessor("xmax"), snapshot_bound<&SnapshotValue::xmax>);
    registry.add_set_returning(accessor("xip"), listed_rows<running_in_snapshot>);
    registry.add(fmt::format("{0}_visible_in_snapshot({1}, {0}_snapshot) -> bool", prefix, id),
                 is_visible_in_snapshot);
  }
  registry.add("xid(xid8) -> xid", [](const Call& call) {
    return Value::from_int(static_cast<std::uint32_t>(as_unsigned_word(call[0])));
  });
}

}  // namespace sw
