#include "commands/ddl/alter_column_type.h"

#include <algorithm>

#include "catalog/stored_expression.h"
#include "commands/ddl/alter_column.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/exclusions.h"
#include "commands/ddl/foreign_keys.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/row_type_users.h"
#include "commands/ddl/sequences.h"
#include "commands/inner_query.h"
#include "expr/fold.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr SqlState kInvalidColumnDefinition = sql_state("42611");

// Whether every value of `from` is, byte for byte, a value of `to`.
bool only_widens(ColumnType from, ColumnType to) {
  if (from == to || without_domain(from) == to) return true;
  if (to.domain != nullptr) return false;
  const auto is_varying = [](const Type* type) {
    return type == text_type() || type == varchar_type();
  };
  if (!is_varying(from.type) || !is_varying(to.type)) return false;
  return to.modifier < 0 || (from.modifier >= 0 && from.modifier <= to.modifier);
}

const ExprPtr& without_implicit_casts(const ExprPtr& expr) {
  const auto* call = expr->as<CallNode>();
  const auto* cast = expr->as<CastNode>();
  const bool is_implicit = (call != nullptr && call->syntax == CallNode::Syntax::kImplicitCast) ||
                           (cast != nullptr && !cast->is_explicit);
  return is_implicit ? without_implicit_casts(expr->args.front()) : expr;
}

}  // namespace

TypeChanges::TypeChanges(Command& command, TablePtr original)
    : command_(command), original_(std::move(original)) {}

void TypeChanges::prepare(const ast::alter::SetType& action) {
  Change change{.action = &action, .column = column_to_alter(*original_, action.column)};
  const Column& column = original_->columns[change.column];
  if (column.generated != nullptr && action.using_expr != nullptr) {
    throw SqlError(kInvalidColumnDefinition,
                   "cannot specify USING when altering type of generated column")
        .detail(fmt::format("Column \"{}\" is a generated column.", action.column));
  }
  change.type = bind_type_name(action.type, command_.binding());
  check_collation(command_, action.collation, *change.type.type);
  check_column_type(action.column, change.type);
  refuse_self_containment(command_, *original_, change.type);
  refuse_if_row_type_is_stored(command_, *original_);
  // Folded, so that a conversion that must fail does so in an empty table too.
  change.conversion = fold_constants(
      action.using_expr == nullptr
          ? convert(make_column(column.type, change.column), change, "")
          : bind_assigned_expression(*action.using_expr, ExprUse::kTransform, scope_of(*original_),
                                     {action.column, change.type}, command_.binding()));
  changed_.set(change.column);
  changes_.push_back(std::move(change));
}

void TypeChanges::apply(PendingRewrite& rewrite) {
  if (changes_.empty()) return;
  const TablePtr table = command_.update<TableEntry>(original_->oid, [&](TableEntry& entry) {
    for (const Change& change : changes_) {
      Column& column = entry.columns[require_column(entry, change.action->column)];
      const ColumnType old_type = original_->columns[change.column].type;
      if (column.type != old_type) {
        throw SqlError(SqlState::kFeatureNotSupported,
                       fmt::format("cannot alter type of column \"{}\" twice", column.name));
      }
      retype_column(column, change);
      check_dependents(entry, change);
      forget_column_statistics(command_, entry.oid, change.column);
      rewrite.conversion.from_old_row.push_back({change.column, change.conversion});
      rewrite.is_needed |=
          change.action->using_expr != nullptr || !only_widens(old_type, change.type);
    }
    for (CheckConstraint& check : entry.checks) {
      check.condition = rebind(check.condition, ExprUse::kCheck, entry);
    }
  });
  for (const Change& change : changes_) follow_retyped_attribute(command_, *table, change.column);
  for (const IndexPtr& index : affected_indexes()) {
    command_.update<IndexEntry>(index->oid,
                                [&](IndexEntry& entry) { rebind_index(entry, *table); });
  }
  check_key_types(*table);
}

// An open index keeps the definition that it was built with.
void TypeChanges::rebuild_indexes() const {
  for (const IndexPtr& index : affected_indexes()) rebuild_index(command_, *index);
}

void TypeChanges::check_dependents(const TableEntry& table, const Change& change) const {
  const ObjectAddress column = ObjectAddress::column(table.oid, change.column);
  for (const Dependency& edge : command_.latest()->dependencies_on(column)) {
    if (edge.dependent.part == ObjectAddress::Part::kColumn) {
      throw SqlError(SqlState::kFeatureNotSupported,
                     "cannot alter type of a column used by a generated column");
    }
  }
}

ExprPtr TypeChanges::convert(const ExprPtr& value, const Change& change,
                             std::string_view what) const {
  if (ExprPtr cast = cast_for_assignment(value, change.type, command_.binding())) return cast;
  const std::string& name = change.action->column;
  SqlError error(SqlState::kDatatypeMismatch,
                 fmt::format("{}column \"{}\" cannot be cast automatically to type {}", what, name,
                             change.type.type->display_name()));
  if (what.empty() && original_->columns[change.column].generated == nullptr) {
    error.hint(fmt::format("You might need to specify \"USING {}::{}\".", name,
                           display_name(change.type)));
  }
  throw std::move(error);
}

void TypeChanges::retype_column(Column& column, const Change& change) const {
  column.type = change.type;
  column.collation = check_collation(command_, change.action->collation, *change.type.type);
  if (column.identity != Column::Identity::kNone) {
    alter_sequence(command_, identity_sequence_of(command_, column)->oid, {}, change.type.type);
  }
  if (ExprPtr& value = column.default_value) {
    value = convert(without_implicit_casts(value), change, "default for ");
  }
  if (ExprPtr& value = column.generated) {
    value = convert(without_implicit_casts(value), change, "generation expression for ");
  }
}

// It is spelled out and bound again, since the new types may call for other operators.
ExprPtr TypeChanges::rebind(const ExprPtr& expr, ExprUse use, const TableEntry& table) const {
  if ((columns_used_by(expr) & changed_).none()) return expr;
  const std::string text = deparse_stored(*expr, table, command_.eval().format);
  return bind_generated_text(command_, text, use, scope_of(table));
}

void TypeChanges::rebind_index(IndexEntry& index, const TableEntry& table) const {
  IndexDefinition& definition = index.definition;
  IndexShape& shape = definition.shape;
  for (std::size_t i = 0; i < definition.values.size(); ++i) {
    definition.values[i] = rebind(definition.values[i], ExprUse::kIndexKey, table);
    index.columns[i].type = definition.values[i]->type;
    const Type* type = index.columns[i].type.type;
    if (i >= shape.keys.size()) {
      shape.included[i - shape.keys.size()] = type;
      continue;
    }
    // The old type's default class gives way to the new one's, even if it was named.
    IndexColumn& key = shape.keys[i];
    if (key.operator_class == fmt::format("{}_ops", key.key.type->name())) {
      key.operator_class.clear();
    }
    key.key.type = type;
  }
  definition.predicate = rebind(definition.predicate, ExprUse::kIndexPredicate, table);
  definition.method->validate(shape);
  if (definition.exclusion) {
    definition.exclusion = bind_exclusion(command_, definition, definition.exclusion->operators);
  }
}

// The other tables stay locked, so that the keys can be validated.
void TypeChanges::check_key_types(const TableEntry& table) const {
  const auto is_changed = [&](ColumnNo column) { return changed_[column]; };
  for (const ForeignKey& key : table.foreign_keys) {
    if (std::ranges::none_of(key.columns, is_changed)) continue;
    command_.catalog().lock_relation(key.referenced_table, kForeignKeyLock);
    check_foreign_key_types(command_, table, key);
  }
  for (const auto& [referencing, key] : command_.latest()->keys_referencing(table.oid)) {
    if (std::ranges::none_of(key->referenced_columns, is_changed)) continue;
    const auto locked =
        entry_cast<TableEntry>(command_.catalog().lock_relation(referencing->oid, kForeignKeyLock));
    if (locked != nullptr) check_foreign_key_types(command_, *locked, *key);
  }
}

std::vector<IndexPtr> TypeChanges::affected_indexes() const {
  std::vector<IndexPtr> indexes = command_.latest()->indexes_of(original_->oid);
  std::erase_if(indexes, [&](const IndexPtr& index) {
    return (columns_used_by(index->definition) & changed_).none();
  });
  return indexes;
}

}  // namespace sw
