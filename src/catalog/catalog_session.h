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

#include <optional>
#include <unordered_map>

#include "catalog/catalog.h"
#include "catalog/catalog_reads.h"
#include "catalog/entries/sequence_entry.h"
#include "catalog/entries/view_entry.h"
#include "catalog/privileges.h"
#include "catalog/query_settings.h"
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
  // Connects to a database; throws 3D000 if there is none, 28000 if there is no such role, and
  // 42501 if it lacks CONNECT. `txn` must be idle. It and `settings` must outlive this object.
  CatalogSession(Catalog& catalog, Transaction& txn, const QuerySettings& settings,
                 std::string_view database, std::string_view user);
  // For background work, as the first superuser. It does not count as a connection, so the caller
  // must lock the database against being dropped.
  CatalogSession(Catalog& catalog, Transaction& txn, const QuerySettings& settings, Oid database);
  CatalogSession(const CatalogSession&) = delete;
  CatalogSession& operator=(const CatalogSession&) = delete;
  // Requires: the transaction is idle.
  ~CatalogSession() override;

  // Catches up with what others have committed; one atomic load if that is nothing.
  const CatalogSnapshotPtr& latest() {
    if (catalog_.version() != base_version_) [[unlikely]] {
      catch_up();
    }
    return view_;
  }
  // As of the last latest() or lookup. Copy the pointer to keep it past the next.
  const CatalogSnapshotPtr& snapshot() const { return view_; }
  // What latest() would find, for code amid a statement: it leaves snapshot() as it is, and so may
  // be called by parallel workers too.
  ObjectPtr peek_latest(Oid oid) const;
  // Runs `work`, and returns what it looked up. What it made is still good if, after its locks are
  // retaken, those reads hold in latest(), and the database, the current role, the search path and
  // temporary_schema() are the same.
  CatalogReads record_reads(FunctionRef<void()> work);
  // If so, no other session will ever see this version, and plans are not worth sharing.
  bool has_uncommitted_changes() const { return !changes_.empty(); }

  // Finds a relation and locks it. Null if it, or its schema, does not exist. Lookups by name
  // throw 42501 if they name a schema that the user may not use.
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

  // A member of a schema, of any kind. It takes no lock. Null if there is none.
  ObjectPtr find_member(NameSpace names, std::string_view schema, std::string_view name);
  // These find only the types that users define, and take no lock. Null if there is none.
  TypePtr find_user_type(std::string_view schema, std::string_view name);
  // Also finds an array type, as "_mood".
  const Type* find_type(std::string_view schema, std::string_view name);
  // Also finds the built-in types.
  const Type* find_type(Oid oid);

  // The overloads of a function or an operator that a statement may mean by this name, in the order
  // of their schemas on the search path. A user's lasts only as long as snapshot() does, unless an
  // expression calls it.
  std::vector<const Function*> find_routines(std::string_view schema, std::string_view name);
  // Null if there is none.
  const Function* find_routine(Oid oid) const;
  // kNoOid if there is none.
  Oid find_collation(std::string_view schema, std::string_view name);

  // The schemas of search_path that exist and that the user may use.
  // The implicit ones are the temporary schema and
  // pg_catalog, which come first unless the path names them.
  std::vector<SchemaPtr> search_path(bool with_implicit);
  bool may_use(const SchemaEntry& schema) const;
  // Whether its bare name finds a member of a schema.
  bool is_visible(const CatalogObject& member);
  bool is_visible(const Function& routine);
  // Whether it is a temporary schema, or belongs to one.
  bool is_temporary(const CatalogObject& object) const;
  // False for the temporary relations of other sessions.
  bool may_access(const Relation& relation) const {
    return relation.lifespan != Lifespan::kTemporary || relation.parent == temporary_schema_;
  }

  // Where a new relation goes, locked against being dropped. Throws 3F000, and 42501 without
  // the CREATE or TEMPORARY privilege.
  SchemaPtr creation_schema(std::string_view name, Lifespan lifespan);
  // Keeps other transactions from taking the name, and returns whether it is free. `parent` is as
  // in CatalogObject.
  bool claim_name(NameSpace names, Oid parent, std::string_view name,
                  LockWait wait = LockWait::kWait);
  // Locks an object that is not a relation, and returns whether it got the lock and the object
  // still exists.
  bool lock_object(Oid oid, LockMode mode, LockWait wait = LockWait::kWait);
  // Adds an object or replaces the one with its oid. Files are the caller's business. The roles and
  // objects that it mentions are locked against being dropped; throws 42704 if that is too late,
  // and 42501 for a type that the user may not use.
  void put(std::shared_ptr<CatalogObject> object);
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
  const QuerySettings& settings() const { return settings_; }
  Oid database() const { return database_; }
  const std::string& database_name() const { return database_name_; }

  // Who logged in, who SET SESSION AUTHORIZATION made that, and whose privileges count now.
  Oid authenticated_role() const { return authenticated_role_; }
  Oid session_role() const { return session_role_; }
  Oid current_role() const { return current_role_; }
  // Checks nothing, and is not undone by a rollback.
  void set_users(Oid session, Oid current) noexcept;
  // The names of the current role and of the session's; empty for one that has been dropped.
  std::string user() const { return view_->role_name(current_role_); }
  std::string session_user() const { return view_->role_name(session_role_); }
  // Of the current role, as of snapshot(). Valid until the next lookup.
  const Authority& authority() const;
  bool is_superuser() const { return authority().is_superuser(); }
  // Throws 42501 unless the current role has at least one of these privileges.
  void require_any(const CatalogObject& object, Privileges privileges) const;

  // kNoOid until the session creates a temporary relation.
  Oid temporary_schema() const { return temporary_schema_; }
  // Requires: it exists and is empty.
  void drop_temporary_schema();

 private:
  void catch_up();
  void record(CatalogChange change);
  SchemaPtr ensure_temporary_schema();
  void set_temporary_schema(Oid schema);
  // The schemas in which to look for a name that is qualified by `schema`, which may be empty.
  std::vector<SchemaPtr> schemas_to_search(std::string_view schema);
  // search_path(true), which is worked out again only if something that it rests on has changed.
  const std::vector<SchemaPtr>& resolved_path();
  void keep_referenced_objects(const CatalogObject& object);
  void keep_referenced_object(Oid oid, bool is_role);
  SequencePtr lock_sequence(Oid oid, Privileges any_of);

  Catalog& catalog_;
  Transaction& txn_;
  const QuerySettings& settings_;
  std::string database_name_;
  Oid database_ = kNoOid;
  Oid temporary_schema_ = kNoOid;

  Oid authenticated_role_ = kNoOid;
  Oid session_role_ = kNoOid;
  Oid current_role_ = kNoOid;
  // Worked out when it is first needed under a version.
  mutable std::optional<Authority> authority_;
  mutable std::uint64_t authority_version_ = 0;

  struct ResolvedPath {
    std::string setting;
    std::uint64_t version = 0;
    std::vector<SchemaPtr> schemas;
  };
  // For the current role and temporary schema, and never older than the current recording.
  std::optional<ResolvedPath> path_;

  // The published snapshot that `view_` is built on, and its version; zero if `view_` must be built
  // again.
  CatalogSnapshotPtr base_;
  std::uint64_t base_version_ = 0;
  CatalogSnapshotPtr view_;
  std::vector<CatalogChange> changes_;

  std::unordered_map<Oid, std::int64_t> current_values_;
  Oid last_sequence_ = kNoOid;
};

}  // namespace sw
