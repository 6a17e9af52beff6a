// One entry of a table's run-time index list. Thread-safe.
#pragma once

#include "table/index_definition.h"
#include "txn/snapshot.h"

namespace sw {

class TableIndex {
 public:
  const IndexDefinition& definition() const;
  FileId file_id() const;
  PageNo page_count() const;

  // An index serves only the snapshots that see its creation and do not see its removal. Whoever
  // runs a plan checks this for each of its indexes, and otherwise plans again without it.
  bool is_readable_by(const Snapshot& snapshot) const;
  // Requires: is_readable_by() a snapshot that outlives the use.
  Index& index() const;

  void configure(IndexNames names, const IndexOptions& options);
};

}  // namespace sw
