#include "executor/materialized_views.h"

#include <fmt/core.h>

#include "txn/transaction.h"

namespace sw {

void check_materialized_view(const TableEntry& view, const Snapshot& snapshot) {
  if (!view.materialization->is_populated) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   fmt::format("materialized view \"{}\" has not been populated", view.name))
        .hint("Use the REFRESH MATERIALIZED VIEW command.");
  }
  check_sees_refresh(view, view.materialization->filled_by, snapshot);
}

void check_sees_refresh(const TableEntry& view, TxnId refresher, const Snapshot& snapshot) {
  if (snapshot.view().has_ended(refresher) || refresher == snapshot.transaction().id()) return;
  throw SqlError(SqlState::kSerializationFailure,
                 "could not serialize access due to concurrent refresh")
      .detail(fmt::format("Materialized view \"{}\" was refreshed after this transaction's "
                          "snapshot was taken.",
                          view.name))
      .hint("Retry the transaction.");
}

}  // namespace sw
