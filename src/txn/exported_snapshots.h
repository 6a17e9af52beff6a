// Snapshots that one transaction offers to others, by name, for as long as it runs. Thread-safe.
//
// An import is the one way in which a session comes to hold a view that is older than the present.
// A search of the slots for the oldest view could miss it: the search passes the importer's slot,
// the import happens, the exporter ends, and only then does the search reach the exporter's slot.
// So the search starts over if import_count() has changed meanwhile.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "txn/snapshot.h"

namespace sw {

class ExportedSnapshots {
 public:
  // Offers what `txn` sees of other transactions now, and returns the name for that. The offer
  // holds within `database`.
  std::string add(Transaction& txn, Oid database);
  // Makes it the one view of `txn`. Throws 22023 for an unknown name, and 0A000 for another
  // database's. Requires: `txn` is REPEATABLE READ, and has taken no snapshot.
  void import(Transaction& txn, Oid database, const std::string& name);

  std::uint64_t import_count() const { return import_count_; }

 private:
  struct Offer {
    std::unique_ptr<Snapshot> snapshot;
    Oid database = 0;
  };

  // An offer cannot end while it is held.
  std::mutex mutex_;
  std::map<std::string, Offer> offers_;
  std::atomic<std::uint64_t> export_count_{0};
  std::atomic<std::uint64_t> import_count_{0};
};

}  // namespace sw
