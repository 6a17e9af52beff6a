#include "executor/constraints/key_action.h"

#include "catalog/catalog_session.h"
#include "catalog/stored_expression.h"
#include "catalog/triggers.h"
#include "executor/constraints/key_finder.h"
#include "executor/pending_work.h"
#include "executor/row_modifier.h"
#include "executor/triggers/trigger_queue.h"
#include "expr/cast.h"
#include "expr/user_function.h"
#include "txn/transaction.h"

namespace sw {

namespace {

class ChildChanger {
 public:
  ChildChanger(const KeyLink& link, bool is_update, const ExecutionContext& context,
               PendingWork& pending)
      : link_(link),
        child_(*link.child),
        deletes_(!is_update && link.key.on_delete == ForeignKey::Action::kCascade),
        own_view_(context.snapshot.transaction()),
        latest_(context.snapshot.transaction(), Snapshot::Age::kLatest),
        children_(link, KeyFinder::Side::kChild, latest_, context),
        fetcher_(*child_.table, child_.layout, every_column_, own_view_),
        rules_(link.child, !context.catalog.snapshot()->keys_referencing(child_.oid).empty(),
               triggers_of(*context.catalog.snapshot(), child_.oid)),
        modifier_(rules_, latest_, context, &pending),
        eval_(context.eval) {
    eval_.arena = &arena_;
    // As a frame does, and for the same reason: a trigger may run statements before the first
    // write.
    latest_.transaction().reserve_command(latest_);
    if (!deletes_) compile_new_values(is_update, *context.catalog.snapshot());
  }

  // Null if there are none.
  const TriggerSetPtr& triggers() const {
    return rules_.triggers(deletes_ ? TriggerOperation::kDelete : TriggerOperation::kUpdate);
  }
  const ColumnSet& named_columns() const { return assigned_.named; }

  // Each child is locked, so only a trigger can stop its change, or that this action has made it
  // already.
  void change_children(Row old_key, Row new_key) {
    const RowLockMode mode = deletes_ ? RowLockMode::kUpdate : RowLockMode::kNoKeyUpdate;
    children_.lock_each(old_key, mode, [&](Tid tid) {
      fetch(tid);
      if (deletes_) {
        modifier_.remove(tid, fetcher_.row());
      } else {
        update(tid, new_key);
      }
      return true;
    });
  }

 private:
  // The expressions read the parent's new key.
  void compile_new_values(bool is_update, const CatalogSnapshot& catalog) {
    const ForeignKey::Action action = is_update ? link_.key.on_update : link_.key.on_delete;
    const std::vector<ColumnNo>& only = link_.key.set_columns;
    ColumnSet assigned;
    for (ColumnId position = 0; position < link_.key.columns.size(); ++position) {
      const ColumnNo number = link_.key.columns[position];
      if (!is_update && !only.empty() && std::ranges::count(only, number) == 0) continue;
      const Column& column = child_.columns[number];
      ExprPtr value = null_value_of(column);
      if (action == ForeignKey::Action::kCascade) {
        value = make_cast(make_column({link_.types[position]}, position), column.type, false);
      } else if (action == ForeignKey::Action::kSetDefault) {
        value = default_value_of(column, catalog);
      }
      new_values_.emplace_back(number, CompiledExpr(value));
      assigned.set(number);
    }
    assigned_ = rules_.assigning(assigned);
  }

  void fetch(Tid tid) {
    if (own_view_.transaction().isolation() == Isolation::kReadCommitted) {
      fetcher_.fetch_version(tid);
    } else if (!fetcher_.fetch_visible(tid)) {
      throw SqlError(SqlState::kSerializationFailure,
                     "could not serialize access due to concurrent update");
    }
  }

  void update(Tid tid, Row new_key) {
    arena_.reset();
    const Row before = fetcher_.row();
    row_.assign(before.begin(), before.end());
    for (const auto& [column, value] : new_values_) row_[column] = value.evaluate(new_key, eval_);
    modifier_.update(tid, before, row_, assigned_, eval_);
  }

  const KeyLink& link_;
  const TableEntry& child_;
  const bool deletes_;
  const Snapshot own_view_;
  const Snapshot latest_;
  const ColumnSet every_column_ = ColumnSet().set();
  KeyFinder children_;
  RowFetcher fetcher_;
  const RowRules rules_;
  RowModifier modifier_;
  Arena arena_;
  EvalContext eval_;
  std::vector<std::pair<ColumnNo, CompiledExpr>> new_values_;
  AssignedColumns assigned_;
  std::vector<Value> row_;
};

}  // namespace

void KeyAction::run(const ExecutionContext& context, PendingWork& pending) const {
  const KeyLinkPtr current = link->lock(context.catalog, LockMode::kRowExclusive);
  if (current == nullptr) return;
  ChildChanger changer(*current, is_update, context, pending);
  const std::size_t width = current->types.size();
  const auto change_all = [&] {
    keys.for_each(is_update ? 2 * width : width, [&](Row values) {
      changer.change_children(values.first(width), values.subspan(width));
    });
  };
  if (changer.triggers() == nullptr) return change_all();

  // Whoever changed the parent may have no right to the child, or to what its triggers write.
  TriggeredWrite& write = pending.triggers().write_for(changer.triggers());
  routine_runner_of(context.eval).run_as(current->child->owner, [&] {
    write.before_statement(changer.named_columns());
    change_all();
    write.after_statement();
  });
}

}  // namespace sw
