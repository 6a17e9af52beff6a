#include "table/table_activity.h"

#include <mutex>
#include <shared_mutex>

namespace sw {

void ActivityCounters::add(const TableActivity& more) {
  const std::scoped_lock lock(latch_);
  totals_.inserted += more.inserted;
  totals_.updated += more.updated;
  totals_.hot_updated += more.hot_updated;
  totals_.deleted += more.deleted;
  totals_.garbage += more.garbage;
  totals_.changes += more.inserted + more.updated + more.deleted;
  totals_.upserts_inserted += more.upserts_inserted;
  totals_.upserts_conflicted += more.upserts_conflicted;
  totals_.prechecks_skipped += more.prechecks_skipped;
  totals_.promises_retracted += more.promises_retracted;
  totals_.upsert_retries += more.upsert_retries;
}

TableActivity ActivityCounters::read() const {
  const std::shared_lock lock(latch_);
  return totals_;
}

void ActivityCounters::note_cleanup(const TableActivity& at_start) {
  const std::scoped_lock lock(latch_);
  totals_.garbage -= at_start.garbage;
  totals_.changes -= at_start.changes;
  ++totals_.cleanups;
}

}  // namespace sw
