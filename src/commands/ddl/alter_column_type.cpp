// ALTER COLUMN ... TYPE. The expressions that use the column are spelled out and bound again, since
// the new type may call for other operators.
#include <algorithm>

#include "catalog/stored_expression.h"
#include "commands/ddl/alter_column.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/constraints.h"
#include "commands/ddl/exclusions.h"
#include "commands/ddl/foreign_keys.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/sequences.h"
#include "commands/ddl/table_storage.h"
#include "commands/inner_query.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

// Whether every value of `from` is, byte for byte, a value of `to`.
bool only_widens(ColumnType from, ColumnType to) {
  if (from == to) return true;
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

class TypeChange {
 public:
  TypeChange(Command& command, const TableEntry& table, const ast::alter::SetType& action)
      : command_(command),
        old_table_(table),
        new_table_(table),
        action_(action),
        number_(require_column(table, action.column)),
        type_(bind_type_name(action.type, command.binding())) {}

  void run() {
    check_column_type(action_.column, type_);
    check_collation(action_.collation, *type_.type);
    check_dependents();
    const ExprPtr conversion = bind_conversion();
    retype_column();
    for (CheckConstraint& check : new_table_.checks) {
      check.condition = rebind(check.condition, ExprUse::kCheck);
    }
    std::vector<IndexPtr> indexes = command_.latest()->indexes_of(old_table_.oid);
    for (IndexPtr& index : indexes) index = rebind_index(index);
    forget_column_statistics(command_, old_table_.oid, number_);

    if (action_.using_expr == nullptr && only_widens(old_table_.columns[number_].type, type_)) {
      keep_rows(indexes);
    } else {
      std::vector<ExprPtr> values(number_ + 1);
      values.back() = conversion;
      rewrite_table(command_, new_table_, values, indexes);
      validate_rows();
    }
  }

 private:
  void check_dependents() const {
    const std::vector<ViewPtr> views = views_using_column(command_, old_table_.oid, number_);
    if (!views.empty()) {
      throw SqlError(SqlState::kFeatureNotSupported,
                     "cannot alter type of a column used by a view or rule")
          .detail(fmt::format("{} depends on column \"{}\"", command_.describe(*views.front()),
                              action_.column));
    }
    for (const Column& column : old_table_.columns) {
      if (!columns_used_by(column.generated)[number_]) continue;
      throw SqlError(SqlState::kFeatureNotSupported,
                     "cannot alter type of a column used by a generated column");
    }
  }

  ExprPtr convert(const ExprPtr& value, std::string_view what) const {
    if (ExprPtr converted = cast_for_assignment(value, type_, command_.binding())) return converted;
    SqlError error(SqlState::kDatatypeMismatch,
                   fmt::format("{}column \"{}\" cannot be cast automatically to type {}", what,
                               action_.column, type_.type->display_name()));
    if (what.empty()) {
      error.hint(fmt::format("You might need to specify \"USING {}::{}\".", action_.column,
                             display_name(type_)));
    }
    throw std::move(error);
  }

  ExprPtr bind_conversion() const {
    if (action_.using_expr == nullptr) {
      return convert(make_column(old_table_.columns[number_].type, number_), "");
    }
    return bind_assigned_expression(*action_.using_expr, ExprUse::kTransform, scope_of(old_table_),
                                    {action_.column, type_}, command_.binding());
  }

  void retype_column() {
    Column& column = new_table_.columns[number_];
    column.type = type_;
    if (column.identity != Column::Identity::kNone) {
      alter_sequence(command_, identity_sequence_of(command_, column)->oid, {}, type_.type);
    }
    for (ExprPtr* value : {&column.default_value, &column.generated}) {
      if (*value != nullptr) *value = convert(without_implicit_casts(*value), "default for ");
    }
  }

  ExprPtr rebind(const ExprPtr& expr, ExprUse use) const {
    if (!columns_used_by(expr)[number_]) return expr;
    const std::string text = deparse_stored(*expr, old_table_, command_.eval().format);
    return bind_generated_text(command_, text, use, scope_of(new_table_));
  }

  bool is_affected(const IndexEntry& index) const {
    return columns_used_by(index.definition)[number_];
  }

  IndexPtr rebind_index(const IndexPtr& original) const {
    if (!is_affected(*original)) return original;
    auto index = std::make_shared<IndexEntry>(*original);
    IndexDefinition& definition = index->definition;
    IndexShape& shape = definition.shape;
    for (std::size_t i = 0; i < definition.values.size(); ++i) {
      definition.values[i] = rebind(definition.values[i], ExprUse::kIndexKey);
      index->columns[i].type = definition.values[i]->type;
      const std::size_t keys = shape.keys.size();
      (i < keys ? shape.keys[i].key.type : shape.included[i - keys]) = index->columns[i].type.type;
    }
    definition.predicate = rebind(definition.predicate, ExprUse::kIndexPredicate);
    definition.method->validate(shape);
    if (definition.exclusion) {
      definition.exclusion = bind_exclusion(command_, definition, definition.exclusion->operators);
    }
    return index;
  }

  // An open index keeps the definition that it was built with, so those on the column are rebuilt.
  void keep_rows(const std::vector<IndexPtr>& indexes) const {
    command_.catalog().put(std::make_shared<TableEntry>(new_table_));
    for (const IndexPtr& index : indexes) {
      if (is_affected(*index)) rebuild_index(command_, *index);
    }
  }

  void validate_rows() const {
    const TablePtr table = command_.get<TableEntry>(old_table_.oid);
    if (table->columns[number_].not_null) validate_not_null(command_, *table, number_);
    for (const CheckConstraint& check : table->checks) {
      if (check.is_validated && columns_used_by(check.condition)[number_]) {
        validate_check(command_, *table, check);
      }
    }
    for (const ForeignKey& key : table->foreign_keys) {
      if (std::ranges::count(key.columns, number_) > 0) validate_key(*table, key);
    }
    for (const auto& [referencing, key] : command_.latest()->keys_referencing(table->oid)) {
      if (std::ranges::count(key->referenced_columns, number_) > 0)
        validate_key(*referencing, *key);
    }
  }

  void validate_key(const TableEntry& table, const ForeignKey& key) const {
    command_.catalog().lock_relation(key.referenced_table, kForeignKeyLock);
    const auto locked =
        entry_cast<TableEntry>(command_.catalog().lock_relation(table.oid, kForeignKeyLock));
    if (locked == nullptr) return;
    check_foreign_key_types(command_, *locked, key);
    if (key.is_validated) validate_foreign_key(command_, *locked, key);
  }

  Command& command_;
  const TableEntry& old_table_;
  TableEntry new_table_;
  const ast::alter::SetType& action_;
  ColumnNo number_;
  ColumnType type_;
};

}  // namespace

void alter(Command& command, const TableEntry& table, const ast::alter::SetType& action) {
  TypeChange(command, table, action).run();
}

}  // namespace sw
