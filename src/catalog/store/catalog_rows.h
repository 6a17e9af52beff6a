// The rows of the root table, each of which holds one encoded object. Thread-safe once loaded.
//
// The table needs no index: a snapshot remembers the row of each object, and that row cannot move
// or go while the object is locked.
#pragma once

#include "catalog/catalog.h"

namespace sw {

class CatalogRows {
 public:
  struct Contents {
    std::vector<CatalogChange> objects;
    Oid highest_oid = kNoOid;
  };

  explicit CatalogRows(TableStore& tables);

  // Reads every object, and opens the tables and indexes among them.
  Contents load(Transaction& txn, const FunctionRegistry& functions, UserTypes& types);

  Tid insert(Transaction& txn, const CatalogObject& object);
  void remove(Transaction& txn, Tid row);

 private:
  TableStore& tables_;
  std::shared_ptr<Table> root_;
  RowLayout layout_;
};

}  // namespace sw
