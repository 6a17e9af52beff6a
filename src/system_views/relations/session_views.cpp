// What the querying session itself has open.
#include "catalog/server_activity.h"
#include "system_views/relations/relations.h"
#include "txn/transaction.h"

namespace sw {
namespace {

void produce_cursors(SystemRows& rows) {
  const std::int32_t pid = rows.session().transaction().pid();
  for (const CursorDescription& cursor : rows.session().catalog().activity().cursors_of(pid)) {
    rows.add({{"name", cursor.name},
              {"statement", cursor.text},
              {"is_holdable", cursor.is_held},
              {"is_binary", cursor.is_binary},
              {"is_scrollable", cursor.scrolls}});
  }
}

void produce_prepared_statements(SystemRows& rows) {
  const std::int32_t pid = rows.session().transaction().pid();
  for (const StatementDescription& statement :
       rows.session().catalog().activity().prepared_statements_of(pid)) {
    const std::vector<Oid>& types = statement.parameter_types;
    rows.add({{"name", statement.name},
              {"statement", statement.text},
              {"parameter_types", rows.integers({types.begin(), types.end()})}});
  }
}

}  // namespace

// A figure that Sapwood does not keep is NULL.
std::vector<SystemRelation> session_views() {
  return {
      {kNoOid, "pg_cursors",
       "name text, statement text, is_holdable bool, is_binary bool, is_scrollable bool, "
       "creation_time timestamptz",
       produce_cursors},
      {kNoOid, "pg_prepared_statements",
       "name text, statement text, prepare_time timestamptz, parameter_types _regtype, "
       "from_sql bool, generic_plans int8, custom_plans int8",
       produce_prepared_statements},
  };
}

}  // namespace sw
