#include <fmt/format.h>

#include "catalog/entries/domain_entry.h"
#include "expr/deparse.h"
#include "system_views/catalog_numbers.h"
#include "system_views/definitions.h"
#include "system_views/functions/functions.h"
#include "system_views/routine_definitions.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

// The argument at `pretty_index` is optional.
DefinitionWriter writer_for(const Call& call, std::size_t pretty_index) {
  return {catalog_of(call), call.args.size() > pretty_index && call[pretty_index].is_true()};
}

Value format_type(const Call& call) {
  if (call[0].is_null()) return {};
  if (call.integer(0) == kNoOid) return call.copy("-");
  const Type* type = catalog_of(call).find_type(static_cast<Oid>(call.integer(0)));
  if (type == nullptr) {
    const std::string name = visible_type_name(catalog_of(call), static_cast<Oid>(call.integer(0)));
    return call.copy(name.empty() ? "???" : name);
  }
  if (call[1].is_null()) return call.copy(visible_name_of(catalog_of(call), ColumnType{type}));
  const auto modifier = static_cast<std::int32_t>(call.integer(1));
  // A bare "character" would be read back as character(1).
  if (modifier < 0 && type == bpchar_type()) return call.copy(type->name());
  if (modifier < 0 && (type->is_array() ? type->element_type() : type)->oid() == type_oid::kBit) {
    return call.copy(deparse_type({type}, {}));
  }
  return call.copy(visible_name_of(catalog_of(call), ColumnType{type, modifier}));
}

std::vector<ExprPtr> expressions_in(const NodeTree& tree, const Relation& relation) {
  std::vector<ExprPtr> exprs;
  const auto* index = relation.as<IndexEntry>();
  const auto* table = relation.as<TableEntry>();
  if (tree.part == NodeTree::Part::kDefault && tree.member < relation.columns.size()) {
    exprs.push_back(shown_default_of(relation.columns[tree.member]));
  } else if (tree.part == NodeTree::Part::kCheck && table != nullptr) {
    for (const CheckConstraint& check : table->checks) {
      if (check.oid == tree.member) exprs.push_back(check.condition);
    }
  } else if (tree.part == NodeTree::Part::kIndexPredicate && index != nullptr) {
    exprs.push_back(index->definition.predicate);
  } else if (tree.part == NodeTree::Part::kIndexKeys && index != nullptr) {
    for (std::size_t i = 0; i < index->columns.size(); ++i) {
      if (!index->table_column(i)) exprs.push_back(index->definition.values[i]);
    }
  }
  std::erase(exprs, nullptr);
  return exprs;
}

Value get_expr(const Call& call) {
  const DefinitionWriter writer = writer_for(call, 2);
  const std::optional<NodeTree> tree = NodeTree::parse(call.bytes(0));
  if (const RoutinePtr routine =
          tree ? writer.catalog().find<RoutineEntry>(tree->relation) : nullptr) {
    std::vector<std::string> defaults;
    for (const RoutineParameter& parameter : routine->parameters) {
      if (parameter.default_value == nullptr) continue;
      defaults.push_back(RoutineWriter(catalog_of(call), *routine).default_of(parameter));
    }
    return call.copy(fmt::format("{}", fmt::join(defaults, ", ")));
  }
  if (const DomainPtr domain =
          tree ? writer.catalog().find<DomainEntry>(tree->relation) : nullptr) {
    const auto check = std::ranges::find(domain->checks, tree->member, &CheckConstraint::oid);
    const ExprPtr& expr = check == domain->checks.end() ? domain->default_value : check->condition;
    return expr == nullptr ? Value() : call.copy(writer.domain_expression(*expr));
  }
  if (tree && tree->part == NodeTree::Part::kTriggerCondition) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   "expression contains variables of more than one relation");
  }
  const RelationPtr relation = tree ? writer.catalog().find<Relation>(tree->relation) : nullptr;
  if (relation == nullptr) return {};
  const auto* index = relation->as<IndexEntry>();
  const RelationPtr table =
      index == nullptr ? relation : writer.catalog().find<Relation>(index->table);
  std::vector<std::string> texts;
  for (const ExprPtr& expr : expressions_in(*tree, *relation)) {
    texts.push_back(writer.expression(*expr, *table));
  }
  return texts.empty() ? Value() : call.copy(fmt::format("{}", fmt::join(texts, ", ")));
}

Value get_indexdef(const Call& call) {
  const DefinitionWriter writer = writer_for(call, 2);
  const IndexPtr index = writer.catalog().find<IndexEntry>(static_cast<Oid>(call.integer(0)));
  if (index == nullptr) return {};
  const std::int64_t column = call.args.size() > 1 ? call.integer(1) : 0;
  if (column == 0) return call.copy(writer.index(*index));
  const bool exists = column > 0 && column <= std::ssize(index->columns);
  return call.copy(exists ? writer.index_value(*index, column - 1) : "");
}

Value get_constraintdef(const Call& call) {
  const DefinitionWriter writer = writer_for(call, 1);
  const auto oid = static_cast<Oid>(call.integer(0));
  if (const CheckConstraint* check = find_domain_check(writer.catalog(), oid)) {
    return call.copy(writer.domain_check(*check));
  }
  const std::optional<TableConstraint> constraint = find_table_constraint(writer.catalog(), oid);
  return constraint ? call.copy(writer.constraint(*constraint)) : Value();
}

Value get_triggerdef(const Call& call) {
  const DefinitionWriter writer = writer_for(call, 1);
  const TriggerPtr trigger = writer.catalog().find<TriggerEntry>(static_cast<Oid>(call.integer(0)));
  const bool is_here = trigger != nullptr && trigger->database == catalog_of(call).database();
  return is_here ? call.copy(writer.trigger(*trigger)) : Value();
}

Value get_viewdef(const Call& call) {
  const ViewPtr view = view_of(object_argument<Relation>(call));
  return view == nullptr ? Value() : call.copy(writer_for(call, 1).view(*view));
}

// A view's one rule shares its oid.
Value get_ruledef(const Call& call) {
  const ViewPtr view = view_of(object_argument<Relation>(call));
  if (view == nullptr) return {};
  return call.copy(fmt::format("CREATE RULE \"_RETURN\" AS\n    ON SELECT TO {} DO INSTEAD {}",
                               visible_name_of(catalog_of(call), *view),
                               writer_for(call, 1).view(*view)));
}

Value get_viewdef_by_name(const Call& call) {
  CatalogSession& catalog = catalog_of(call);
  const Oid oid = CatalogNames(catalog).find_object(type_oid::kRegclass, call.bytes(0));
  const ViewPtr view = view_of(catalog.latest()->find(oid));
  return view == nullptr ? Value() : call.copy(writer_for(call, 1).view(*view));
}

Value get_serial_sequence(const Call& call) {
  CatalogSession& session = catalog_of(call);
  const Oid oid = CatalogNames(session).find_object(type_oid::kRegclass, call.bytes(0));
  const CatalogSnapshotPtr catalog = session.snapshot();
  const RelationPtr table = catalog->find<Relation>(oid);
  const ColumnNo column = require_column(*table, call.bytes(1));
  for (const ObjectPtr& dependent : catalog->dependents_of(oid)) {
    const auto* sequence = dependent->as<SequenceEntry>();
    if (sequence == nullptr || sequence->owning_column != column) continue;
    return call.copy(qualified_name_of(*catalog, *sequence));
  }
  return {};
}

// No oid names a partition key or an extended statistics object.
Value get_nothing(const Call& /*call*/) { return {}; }

}  // namespace

void register_definition_functions(FunctionRegistry& registry) {
  const auto add = [&](std::string_view call, ScalarFunction function) -> Function& {
    return registry.add(fmt::format("{} -> text", call), function).stable();
  };
  add("format_type(oid, int4)", format_type).non_strict();
  add("pg_get_expr(pg_node_tree, oid)", get_expr);
  add("pg_get_expr(pg_node_tree, oid, bool)", get_expr);
  add("pg_get_indexdef(oid)", get_indexdef);
  add("pg_get_indexdef(oid, int4, bool)", get_indexdef);
  add("pg_get_constraintdef(oid)", get_constraintdef);
  add("pg_get_constraintdef(oid, bool)", get_constraintdef);
  add("pg_get_viewdef(oid)", get_viewdef);
  add("pg_get_viewdef(oid, bool)", get_viewdef);
  add("pg_get_viewdef(oid, int4)", get_viewdef);
  add("pg_get_viewdef(text)", get_viewdef_by_name);
  add("pg_get_viewdef(text, bool)", get_viewdef_by_name);
  add("pg_get_ruledef(oid)", get_ruledef);
  add("pg_get_ruledef(oid, bool)", get_ruledef);
  add("pg_get_serial_sequence(text, text)", get_serial_sequence);
  add("pg_get_triggerdef(oid)", get_triggerdef);
  add("pg_get_triggerdef(oid, bool)", get_triggerdef);
  add("pg_get_partkeydef(oid)", get_nothing);
}

}  // namespace sw
