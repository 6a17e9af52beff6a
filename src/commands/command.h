// One running command: its context, and the services that all commands share.
#pragma once

#include "binder/binder.h"
#include "catalog/catalog_session.h"
#include "commands/commands.h"
#include "txn/transaction.h"

namespace sw {

// Keeps other changes to an object out, but no reader or writer.
inline constexpr LockMode kAttributeLock = LockMode::kShareUpdateExclusive;

class Command {
 public:
  explicit Command(CommandContext& context);

  const CommandContext& context() const { return context_; }
  CatalogSession& catalog() const { return context_.catalog; }
  Transaction& txn() const { return catalog().transaction(); }
  TableStore& tables() const { return catalog().catalog().tables(); }
  SequenceStore& sequences() const { return catalog().catalog().sequences(); }
  // A pointer, because every change and lookup may replace the snapshot.
  CatalogSnapshotPtr latest() const { return catalog().latest(); }
  BindContext binding() const;
  // Its arena lasts as long as the command.
  EvalContext& eval() { return eval_; }

  Oid allocate_oid() const { return catalog().catalog().allocate_oid(); }
  void notice(std::string message, SqlState state = SqlState::kSuccessfulCompletion) const;
  void warn(std::string message, SqlState state = SqlState::kWarning) const;
  void report(Severity severity, const Diagnostic& diagnostic) const;
  // Throws 25001 in a transaction block.
  void refuse_in_block(std::string_view what) const;

  // Throws 0A000 if it names another database.
  RelationName resolve(const ast::QualifiedName& name) const;

  // Throws 42501 unless the current user has the privileges of the object's owner.
  void require_ownership(const CatalogObject& object) const;
  // The same unless it has the CREATE privilege on a schema or a database.
  void require_create_in(Oid container) const;
  // Throws 55006 if a cursor of this session, or a statement around this one, uses the relation,
  // or if events of its triggers are deferred.
  void refuse_while_read(const Relation& relation, std::string_view verb) const;
  // The same, but only if such a statement writes it.
  void refuse_while_written(const Relation& relation, std::string_view verb) const;

  // Throws if the user may not have the relation. It is called before the wait for the lock, so
  // that nobody holds up a table that they have no right to, and again after it.
  using Guard = FunctionRef<void(const Relation&)>;
  // Null if there is none.
  RelationPtr find_relation(const ast::QualifiedName& name, LockMode mode, Guard guard);
  // For a user who has one of these privileges. Throws 42P01 if there is none.
  RelationPtr open_relation_for(Privileges any_of, const ast::QualifiedName& name, LockMode mode);
  // 42P01, or 3F000 if it is the schema that is missing.
  SqlError missing_relation(const ast::QualifiedName& name) const;
  // Locks a relation that the user owns. If there is none, throws 42P01, or with `if_exists` says
  // so and gives null. An index is changed under its table's lock, so for an index that is what is
  // taken.
  RelationPtr open_relation(const ast::QualifiedName& name, LockMode mode, bool if_exists = false);
  // Throws 42809 for any other kind of relation.
  TablePtr open_table(const ast::QualifiedName& name, LockMode mode);

  // Locks an object of any kind, an index by way of its table. Null if it is gone by then.
  ObjectPtr lock(Oid oid, LockMode mode);

  // The present state of an object that this transaction has locked.
  template <typename Entry>
  std::shared_ptr<const Entry> get(Oid oid) const {
    return latest()->find<Entry>(oid);
  }
  // Replaces a locked object with a copy that `change` has modified.
  template <typename Entry>
  std::shared_ptr<const Entry> update(Oid oid, FunctionRef<void(Entry&)> change) {
    auto copy = std::make_shared<Entry>(*get<Entry>(oid));
    change(*copy);
    copy->derive();
    catalog().put(copy);
    return copy;
  }
  // The same, for a change to what all objects, or all relations, have.
  void update_object(Oid oid, FunctionRef<void(CatalogObject&)> change);
  void update_relation(Oid oid, FunctionRef<void(Relation&)> change);

  // As messages name it: "table s.t".
  std::string describe(const CatalogObject& object) const;

 private:
  CommandContext& context_;
  Arena arena_;
  EvalContext eval_;
};

// 42809: "t" is not an index. For a system catalog taken for a table, 42501.
SqlError wrong_kind(const Relation& relation, ObjectKind expected);
TablePtr require_table(const RelationPtr& relation);
TablePtr require_table_or_materialized_view(const RelationPtr& relation);
// Throws 42703.
ColumnNo require_column(const Relation& relation, std::string_view name);
// All of its columns if there are no names. Throws 42701 for one that is named twice.
std::vector<ColumnNo> require_columns(const Relation& relation, const ast::NameList& names);

}  // namespace sw
