#include "commands/ddl/row_type_users.h"

#include <set>

#include "catalog/entries/domain_entry.h"
#include "catalog/entries/trigger_entry.h"
#include "catalog/stored_expression.h"
#include "catalog/user_types.h"
#include "commands/ddl/indexes.h"
#include "commands/inner_query.h"
#include "expr/deparse.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

bool any_node_of(const ExprPtr& expr, FunctionRef<bool(const Expr&)> matches) {
  bool found = false;
  if (expr != nullptr) walk(*expr, [&](const Expr& node) { found = found || matches(node); });
  return found;
}

// Within the constants of a view, and the defaults and checks of a table or a domain.
bool any_stored_node(const ObjectPtr& object, FunctionRef<bool(const Expr&)> matches) {
  const auto has = [&](const ExprPtr& expr) { return any_node_of(expr, matches); };
  if (const ViewPtr view = view_of(object)) return std::ranges::any_of(view->query.constants, has);
  if (const auto* table = object->as<TableEntry>()) {
    return std::ranges::any_of(table->columns, has, &Column::default_value) ||
           std::ranges::any_of(table->checks, has, &CheckConstraint::condition);
  }
  const auto* domain = object->as<DomainEntry>();
  return domain != nullptr &&
         (has(domain->default_value) ||
          std::ranges::any_of(domain->checks, has, &CheckConstraint::condition));
}

// A column of a table, or of an index.
struct StoringColumn {
  RelationPtr relation;
  ColumnNo number = 0;
};

// Everything whose values may hold those of one row type.
struct RowTypeHolders {
  // The domains and relations that define such types.
  std::set<Oid> types;
  std::vector<StoringColumn> columns;
};

// They stay locked, so that none gains a new user or a new index meanwhile.
RowTypeHolders lock_row_type_holders(Command& command, const Relation& relation) {
  RowTypeHolders holders{.types = {relation.oid}};
  for (std::vector<Oid> pending{relation.oid}; !pending.empty();) {
    const ObjectPtr held = command.latest()->find(pending.back());
    pending.pop_back();
    const auto* held_relation = held->as<Relation>();
    const auto is_held = [&](ColumnType type) {
      return defining_object_of(as_declared(type).type) == held->oid;
    };
    const auto holds = [&](const CatalogObject& user) {
      if (const auto* domain = user.as<DomainEntry>()) return is_held(domain->base);
      const auto* wider = user.as<Relation>();
      return wider != nullptr && std::ranges::any_of(wider->columns, is_held, &Column::type);
    };
    const Oid type = held_relation != nullptr ? held_relation->row_type : held->oid;
    for (const ObjectPtr& seen : command.latest()->dependents_of(type)) {
      if (!holds(*seen)) continue;
      if (const auto* index = seen->as<IndexEntry>()) {
        command.lock(index->table, LockMode::kAccessExclusive);
      }
      const ObjectPtr user = command.lock(seen->oid, LockMode::kAccessExclusive);
      if (user == nullptr) continue;
      const bool is_index = user->kind == ObjectKind::kIndex;
      if (!is_index && holders.types.insert(user->oid).second) pending.push_back(user->oid);
      if (!is_index && user->as<TableEntry>() == nullptr) continue;
      const RelationPtr storing = entry_cast<Relation>(user);
      for (const ColumnNo number : storing->live_columns()) {
        if (is_held(storing->columns[number].type)) holders.columns.push_back({storing, number});
      }
    }
  }
  return holders;
}

// It could no longer be read, nor could what holds it be dumped.
void refuse_if_constant_is_stored(Command& command, const Relation& relation) {
  const std::set<Oid> types = lock_row_type_holders(command, relation).types;
  const auto is_of_holder = [&](const Expr& node) {
    const auto* constant = node.as<ConstantNode>();
    return constant != nullptr && !constant->value.get().is_null() &&
           types.contains(defining_object_of(node.type.type));
  };
  for (const Oid type : types) {
    for (const Dependency& edge : command.latest()->dependencies_on({type})) {
      const ObjectPtr user = command.latest()->find(edge.dependent.object);
      if (!any_stored_node(user, is_of_holder)) continue;
      throw SqlError(SqlState::kFeatureNotSupported,
                     fmt::format("cannot alter {} because {} holds a value of its type",
                                 command.describe(relation), command.describe(*user)));
    }
  }
}

}  // namespace

void refuse_self_containment(Command& command, const Relation& relation, ColumnType member) {
  std::set<Oid> seen;
  for (std::vector<ColumnType> pending{member}; !pending.empty();) {
    const Oid oid = defining_object_of(as_declared(pending.back()).type);
    pending.pop_back();
    if (oid < kFirstUserOid || !seen.insert(oid).second) continue;
    if (oid == relation.oid) {
      throw SqlError(
          SqlState::kInvalidTableDefinition,
          fmt::format("composite type {} cannot be made a member of itself", relation.name));
    }
    // The lock keeps another transaction from closing the circle at a different place.
    const ObjectPtr inner = command.lock(oid, LockMode::kAccessShare);
    if (const DomainPtr domain = entry_cast<DomainEntry>(inner)) pending.push_back(domain->base);
    if (const RelationPtr row = entry_cast<Relation>(inner)) {
      for (const Column& column : row->columns) pending.push_back(column.type);
    }
  }
}

void check_new_attribute(Command& command, const Relation& relation, ColumnType type) {
  refuse_self_containment(command, relation, type);
  const auto fixes_width = [&](const ViewField& field) {
    return field.relation == relation.oid && field.name.empty();
  };
  for (const ObjectPtr& user : command.latest()->dependents_of(relation.oid)) {
    const ViewPtr view = view_of(user);
    if (view == nullptr || std::ranges::none_of(view->query.fields, fixes_width)) continue;
    throw unsupported(fmt::format("adding a column to {}", command.describe(relation)))
        .detail(fmt::format("{} has a function in FROM whose columns are followed by others.",
                            command.describe(*user)));
  }
}

void refuse_if_row_type_is_stored(Command& command, const Relation& relation) {
  refuse_if_row_type_is_stored(command, relation, relation);
}

void refuse_if_row_type_is_stored(Command& command, const Relation& relation,
                                  const CatalogObject& altered) {
  const RowTypeHolders holders = lock_row_type_holders(command, relation);
  if (holders.columns.empty()) return;
  const auto& [user, number] = holders.columns.front();
  throw SqlError(
      SqlState::kFeatureNotSupported,
      fmt::format(R"(cannot alter {} "{}" because column "{}.{}" uses {})", to_string(altered.kind),
                  altered.name, user->name, user->columns[number].name,
                  altered.kind == ObjectKind::kTable ? "its row type" : "it"));
}

void refit_whole_rows(TableEntry& table, ColumnNo number, const ExprPtr& field) {
  const auto is_whole_row = [&](const Expr& node) {
    const auto is_in_place = [&](ColumnNo column) {
      const auto* read = column < node.args.size() ? node.args[column]->as<ColumnNode>() : nullptr;
      return column == number || (read != nullptr && read->id == column);
    };
    return node.as<RowNode>() != nullptr && node.type.type->oid() == table.row_type &&
           std::ranges::all_of(table.live_columns(), is_in_place);
  };
  for (CheckConstraint& check : table.checks) {
    check.condition = rewrite(check.condition, [&](const Expr& node) -> ExprPtr {
      if (!is_whole_row(node)) return nullptr;
      std::vector<ExprPtr> args = node.args;
      args.resize(table.columns.size(), make_constant({text_type()}, Value()));
      args[number] = field;
      return make_expr(node.node, node.type, std::move(args));
    });
  }
}

void rebuild_indexes_of_row_type(Command& command, const Relation& relation) {
  const RowTypeHolders holders = lock_row_type_holders(command, relation);
  const auto reads_holder = [&](const ExprPtr& expr) {
    return any_node_of(expr, [&](const Expr& node) {
      return holders.types.contains(defining_object_of(as_declared(node.type).type));
    });
  };
  std::set<Oid> tables;
  for (const StoringColumn& column : holders.columns) {
    const auto* index = column.relation->as<IndexEntry>();
    tables.insert(index != nullptr ? index->table : column.relation->oid);
  }
  for (const Oid table : tables) {
    for (const IndexPtr& index : command.latest()->indexes_of(table)) {
      const IndexDefinition& definition = index->definition;
      if (std::ranges::any_of(definition.values, reads_holder) ||
          reads_holder(definition.predicate)) {
        command.refuse_while_read(*command.get<Relation>(table), "rebuild an index of");
        rebuild_index(command, *index);
      }
    }
  }
}

void follow_retyped_attribute(Command& command, const Relation& relation, ColumnNo number) {
  refuse_if_constant_is_stored(command, relation);
  const ObjectAddress column = ObjectAddress::column(relation.oid, number);
  for (const Dependency& edge : command.latest()->dependencies_on(column)) {
    const Oid user = edge.dependent.object;
    if (const RelationPtr view = command.get<Relation>(user); view_of(view)) {
      throw SqlError(SqlState::kFeatureNotSupported,
                     "cannot alter type of a column used by a view or rule")
          .detail(fmt::format("{} depends on column \"{}\"", command.describe(*view),
                              relation.columns[number].name));
    }
    if (const TriggerPtr trigger = command.get<TriggerEntry>(user)) {
      throw SqlError(SqlState::kFeatureNotSupported,
                     "cannot alter type of a column used in a trigger definition")
          .detail(fmt::format("{} depends on column \"{}\"", command.describe(*trigger),
                              relation.columns[number].name));
    }
    if (command.get<DomainEntry>(user) == nullptr ||
        command.lock(user, LockMode::kAccessExclusive) == nullptr) {
      continue;
    }
    const DeparseOptions options{.column_name = [](ColumnId) { return std::string("VALUE"); },
                                 .format = command.eval().format};
    command.update<DomainEntry>(user, [&](DomainEntry& domain) {
      for (CheckConstraint& check : domain.checks) {
        if (check.oid != edge.dependent.member) continue;
        check.condition =
            bind_generated_text(command, deparse(*check.condition, options), ExprUse::kCheck,
                                {.columns = {{"value", domain.base}}});
      }
    });
  }
}

}  // namespace sw
