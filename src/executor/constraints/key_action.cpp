#include "executor/constraints/key_action.h"

#include "catalog/catalog_session.h"
#include "catalog/stored_expression.h"
#include "executor/constraints/key_finder.h"
#include "executor/row_modifier.h"
#include "expr/cast.h"
#include "txn/transaction.h"

namespace sw {

namespace {

class ChildChanger {
 public:
  ChildChanger(const KeyLink& link, bool is_update, const ExecutionContext& context,
               ForeignKeyQueue& queue)
      : link_(link),
        child_(*link.child),
        deletes_(!is_update && link.key.on_delete == ForeignKey::Action::kCascade),
        own_view_(context.snapshot.transaction()),
        latest_(context.snapshot.transaction(), Snapshot::Age::kLatest),
        children_(link, KeyFinder::Side::kChild, latest_, context),
        fetcher_(*child_.table, child_.layout, every_column_, own_view_),
        rules_(child_, !context.catalog.snapshot()->keys_referencing(child_.oid).empty()),
        modifier_(rules_, latest_, context, &queue),
        eval_(context.eval) {
    eval_.arena = &arena_;
    if (deletes_) return;
    compile_new_values(is_update ? link.key.on_update : link.key.on_delete,
                       *context.catalog.snapshot());
  }

  // Each child is locked, so all that can stop its change is that this action has made it already.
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
  void compile_new_values(ForeignKey::Action action, const CatalogSnapshot& catalog) {
    ColumnSet assigned;
    for (ColumnId position = 0; position < link_.key.columns.size(); ++position) {
      const ColumnNo number = link_.key.columns[position];
      const Column& column = child_.columns[number];
      ExprPtr value = null_value_of(column);
      if (action == ForeignKey::Action::kCascade) {
        value = make_cast(make_column({link_.types[position]}, position), column.type, false);
      } else if (action == ForeignKey::Action::kSetDefault) {
        value = default_value_of(column, catalog);
      }
      new_values_.emplace_back(value);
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
    for (std::size_t i = 0; i < new_values_.size(); ++i) {
      row_[link_.key.columns[i]] = new_values_[i].evaluate(new_key, eval_);
    }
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
  std::vector<CompiledExpr> new_values_;
  AssignedColumns assigned_;
  std::vector<Value> row_;
};

}  // namespace

void KeyAction::run(const ExecutionContext& context, ForeignKeyQueue& queue) const {
  const KeyLinkPtr current = link->lock(context.catalog, LockMode::kRowExclusive);
  if (current == nullptr) return;
  ChildChanger changer(*current, is_update, context, queue);
  const std::size_t width = current->types.size();
  keys.for_each(is_update ? 2 * width : width, [&](Row values) {
    changer.change_children(values.first(width), values.subspan(width));
  });
}

}  // namespace sw
