// One running command: its context, and the services that all commands share.
#pragma once

#include "binder/binder.h"
#include "catalog/catalog_session.h"
#include "commands/commands.h"
#include "txn/transaction.h"

namespace sw {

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
  void report(Severity severity, const Diagnostic& diagnostic) const;
  // Throws 25001 in a transaction block.
  void refuse_in_block(std::string_view what) const;

  // Throws 0A000 if it names another database.
  RelationName resolve(const ast::QualifiedName& name) const;
  // Locks the relation. If there is none, throws 42P01, or with `if_exists` says so and gives null.
  // An index is changed under its table's lock, so for an index that is what is taken.
  RelationPtr open_relation(const ast::QualifiedName& name, LockMode mode, bool if_exists = false);
  // The same, but always silent about a missing relation.
  RelationPtr find_relation(const ast::QualifiedName& name, LockMode mode);
  // Throws 42809 for any other kind of relation.
  TablePtr open_table(const ast::QualifiedName& name, LockMode mode);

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
// Throws 42703.
ColumnNo require_column(const Relation& relation, std::string_view name);
// All of its columns if there are no names. Throws 42701 for one that is named twice.
std::vector<ColumnNo> require_columns(const Relation& relation, const ast::NameList& names);

}  // namespace sw
