#include "executor/triggers/trigger_set.h"

#include <algorithm>

#include "binder/typing/coercer.h"
#include "catalog/row_types.h"

namespace sw {
namespace {

CompiledExpr compile_trigger_condition(const ExprPtr& condition, const Relation& relation) {
  const auto value_of = [&](bool is_new, ColumnNo number) {
    const std::size_t position = (is_new ? relation.columns.size() : 0) + number;
    return make_column(relation.columns[number].type, static_cast<ColumnId>(position));
  };
  return CompiledExpr(rewrite(condition, [&](const Expr& node) -> ExprPtr {
    if (node.as<ColumnNode>() == nullptr) return nullptr;
    const TriggerColumn column = TriggerColumn::from_id(node.as<ColumnNode>()->id);
    if (column.number) return value_of(column.is_new, *column.number);

    std::vector<ExprPtr> fields;
    for (const ColumnNo number : relation.live_columns()) {
      fields.push_back(value_of(column.is_new, number));
    }
    return make_composite_row(*node.type.type, attributes_of(relation), fields);
  }));
}

}  // namespace

TriggerSetPtr TriggerSet::compile(const RelationPtr& relation, std::span<const TriggerPtr> triggers,
                                  TriggerOperation operation) {
  TriggerSet set{.operation = operation};
  for (const TriggerPtr& trigger : triggers) {
    if (!trigger->fires_on(operation) || trigger->firing == TriggerEntry::Firing::kDisabled)
      continue;
    set.triggers.push_back({trigger});
    if (trigger->condition != nullptr) {
      set.triggers.back().condition = compile_trigger_condition(trigger->condition, *relation);
    }
    const bool is_after = trigger->timing == TriggerTiming::kAfter;
    (is_after ? set.has_after_row : set.has_before_row) |= trigger->is_for_each_row;
    set.keeps_old |= !trigger->old_table.empty();
    set.keeps_new |= !trigger->new_table.empty();
  }
  if (set.triggers.empty()) return nullptr;
  set.relation = relation;
  return std::make_shared<const TriggerSet>(std::move(set));
}

bool TriggerSet::is_same_as(const TriggerSet& other) const {
  if (this == &other) return true;
  return relation == other.relation && operation == other.operation &&
         std::ranges::equal(triggers, other.triggers, {}, &CompiledTrigger::entry,
                            &CompiledTrigger::entry);
}

}  // namespace sw
