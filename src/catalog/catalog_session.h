// One session's view of the catalog: the latest published snapshot, with the uncommitted changes of
// its own transaction on top. For that session's thread only.
//
// Invariants:
//  1. An object is changed only under a lock that keeps other changers out until the commit is
//     published, and a name is taken only under a lock on that name. So the changes of concurrent
//     transactions never overlap, and merge in any order.
//  2. A lookup that locks reads the catalog again afterwards, so what it returns stays true for as
//     long as the lock mode promises.
//  3. Changes follow the transaction through its hooks, savepoints included. The engine need not
//     tell this class of a commit or a rollback.
#pragma once

#include <unordered_map>

#include "catalog/catalog.h"
#include "catalog/entries/sequence_entry.h"
#include "catalog/entries/view_entry.h"
#include "expr/eval_context.h"

namespace sw {

// A name as a statement wrote it.
struct RelationName {
  // Empty to use the search path.
  std::string_view schema;
  std::string_view name;
  // Where errors point, or -1.
  int offset = -1;
};

class CatalogSession final : public SequenceAccess {
 public:
  // Connects to a database; throws 3D000 if there is none. `txn` must be idle, and must outlive
  // this object. The search path is read from its settings.
  CatalogSession(Catalog& catalog, Transaction& txn, std::string_view database, std::string user);
  CatalogSession(const CatalogSession&) = delete;
  CatalogSession& operator=(const CatalogSession&) = delete;
  // Requires: the transaction is idle.
  ~CatalogSession() override;

  // Catches up with what others have committed; one atomic load if that is nothing. A cached plan
  // is good if, after its locks are retaken, this has the version that it was bound under and the
  // database, the user, the search path and temporary_schema() are the same.
  const CatalogSnapshotPtr& latest() {
    if (catalog_.version() != base_version_) [[unlikely]] {
      catch_up();
    }
    return view_;
  }
  // As of the last latest() or lookup. Copy the pointer to keep it past the next.
  const CatalogSnapshotPtr& snapshot() const { return view_; }
  // If so, no other session will ever see this version, and plans are not worth sharing.
  bool has_uncommitted_changes() const { return !changes_.empty(); }

  // Finds a relation and locks it. Null if it, or its schema, does not exist.
  RelationPtr find_relation(const RelationName& name, LockMode mode,
                            LockWait wait = LockWait::kWait);
  // Throws 42P01 instead.
  RelationPtr require_relation(const RelationName& name, LockMode mode);
  // Null if it is gone by the time the lock is granted.
  RelationPtr lock_relation(Oid oid, LockMode mode);
  // Takes no lock, so the answer may be stale at once.
  RelationPtr peek_relation(const RelationName& name);
  // Understands pg_temp. Null if there is none.
  SchemaPtr find_schema(std::string_view name);

  // The schemas of search_path that exist. The implicit ones are the temporary schema and
  // pg_catalog, which come first unless the path names them.
  std::vector<SchemaPtr> search_path(bool with_implicit);
  // Whether its bare name finds it.
  bool is_visible(const Relation& relation);
  // Whether it is a temporary schema, or belongs to one.
  bool is_temporary(const CatalogObject& object) const;
  // False for the temporary relations of other sessions.
  bool may_access(const Relation& relation) const {
    return relation.lifespan != Lifespan::kTemporary || relation.parent == temporary_schema_;
  }

  // Where a new relation goes, locked against being dropped. Throws 3F000.
  SchemaPtr creation_schema(std::string_view name, Lifespan lifespan);
  // Keeps other transactions from taking the name, and returns whether it is free. `parent` is as
  // in CatalogObject.
  bool claim_name(Oid parent, std::string_view name, LockWait wait = LockWait::kWait);
  // Locks a schema or a database, and returns whether it still exists.
  bool lock_object(Oid oid, LockMode mode);
  // Adds an object or replaces the one with its oid. Files are the caller's business.
  void put(ObjectPtr object);
  void erase(Oid oid);

  // nextval() and its kin. They lock the sequence, and throw 42809 for any other relation.
  std::int64_t next_value(Oid sequence) override;
  std::int64_t current_value(Oid sequence) override;
  std::int64_t last_value() override;
  void set_value(Oid sequence, std::int64_t value, bool is_called) override;
  // DISCARD SEQUENCES.
  void forget_sequence_values();

  Catalog& catalog() const { return catalog_; }
  Transaction& transaction() const { return txn_; }
  Oid database() const { return database_; }
  const std::string& database_name() const { return database_name_; }
  const std::string& user() const { return user_; }
  // kNoOid until the session creates a temporary relation.
  Oid temporary_schema() const { return temporary_schema_; }
  // Requires: it exists and is empty.
  void drop_temporary_schema();

 private:
  void catch_up();
  void record(CatalogChange change);
  SchemaPtr ensure_temporary_schema();
  void set_temporary_schema(Oid schema);
  SequencePtr lock_sequence(Oid oid);

  Catalog& catalog_;
  Transaction& txn_;
  std::string database_name_;
  std::string user_;
  Oid database_ = kNoOid;
  Oid temporary_schema_ = kNoOid;

  // The published version that `view_` is built on; zero if it must be built again.
  std::uint64_t base_version_ = 0;
  CatalogSnapshotPtr view_;
  std::vector<CatalogChange> changes_;

  std::unordered_map<Oid, std::int64_t> current_values_;
  Oid last_sequence_ = kNoOid;
};

}  // namespace sw
