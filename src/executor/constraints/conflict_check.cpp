#include "executor/constraints/conflict_check.h"

#include "catalog/catalog_session.h"
#include "table/constraint/conflict_recheck.h"

namespace sw {

void ConflictCheck::run(const ExecutionContext& context) const {
  const TablePtr entry = context.catalog.latest()->find<TableEntry>(table);
  // Whatever gave the table new files built its indexes anew, which checked every row.
  if (entry == nullptr || entry->table != files) return;

  const Snapshot latest(context.snapshot.transaction(), Snapshot::Age::kLatest);
  ConflictRecheck recheck(*files, entry->layout, *index, latest, context.eval);
  roots.for_each(1, [&](Row root) { recheck.check(Tid::unpack(root[0].as_int())); });
}

}  // namespace sw
