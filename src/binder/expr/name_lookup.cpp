#include "binder/expr/name_lookup.h"

#include <array>
#include <utility>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/inspection.h"
#include "binder/expr/name_errors.h"
#include "binder/view/resolutions.h"
#include "catalog/catalog_session.h"
#include "catalog/row_types.h"

namespace sw {
namespace {

constexpr SqlState kAmbiguousAlias = sql_state("42P09");

struct SystemColumnInfo {
  std::string_view name;
  SystemColumn column;
  Oid type;
  std::int16_t number;
};

constexpr std::array<SystemColumnInfo, kSystemColumnCount> kSystemColumnInfos{{
    {"ctid", SystemColumn::kCtid, type_oid::kTid, -1},
    {"xmin", SystemColumn::kXmin, type_oid::kXid, -2},
    {"xmax", SystemColumn::kXmax, type_oid::kXid, -4},
    {"tableoid", SystemColumn::kTableOid, type_oid::kOid, -6},
}};

struct FoundRange {
  const FromRange* range = nullptr;
  Scope* owner = nullptr;
};

struct FoundColumn {
  ExprPtr value;
  const FromRange* range = nullptr;
};

SqlError ambiguous_column(std::string_view name, int offset) {
  return SqlError(SqlState::kAmbiguousColumn,
                  fmt::format("column reference \"{}\" is ambiguous", name))
      .at(offset);
}

ExprPtr find_system_column(StatementState& statement, const TableSource& table,
                           std::string_view name) {
  for (const SystemColumnInfo& info : kSystemColumnInfos) {
    if (info.name != name) continue;
    const ColumnId id = table.id_of(info.column);
    statement.lineage[id] = {.table = table.relation->oid, .number = info.number};
    statement.result.column_names[id] = fmt::format("{}.{}", table.alias, name);
    return make_column({find_builtin_type(info.type)}, id);
  }
  if (name == "cmin" || name == "cmax") throw unsupported(fmt::format("system column {}", name));
  return nullptr;
}

ExprPtr find_in_range(StatementState& statement, const FromRange& range, std::string_view name,
                      int offset) {
  ExprPtr found;
  for (const RangeColumn& column : range.columns) {
    if (column.name != name) continue;
    if (found != nullptr) throw ambiguous_column(name, offset);
    found = column.value;
  }
  if (found != nullptr || !range.table || range.table->relation->kind == ObjectKind::kView)
    return found;
  return find_system_column(statement, *range.table, name);
}

FoundColumn find_in_scope(const Scope& scope, std::string_view name, int offset) {
  FoundColumn found;
  for (const FromRange& range : scope.visible_ranges()) {
    if (!range.columns_are_visible) continue;
    ExprPtr value = find_in_range(scope.statement, range, name, offset);
    if (value == nullptr) continue;
    if (found.value != nullptr) throw ambiguous_column(name, offset);
    found = {std::move(value), &range};
  }
  return found;
}

FoundRange find_range(Scope& scope, const ast::QualifiedName& name) {
  for (Scope* owner = &scope; owner != nullptr; owner = owner->parent) {
    const FromRange* found = nullptr;
    for (const FromRange& range : owner->visible_ranges()) {
      if (!range.name_is_visible || range.name != name.name) continue;
      if (!name.schema.empty() && range.schema != name.schema) continue;
      if (found != nullptr) {
        throw SqlError(kAmbiguousAlias,
                       fmt::format("table reference \"{}\" is ambiguous", name.name))
            .at(name.offset);
      }
      found = &range;
    }
    if (found == nullptr) continue;
    FromRange& range = owner->ranges[found - owner->ranges.data()];
    if (range.define_columns) std::exchange(range.define_columns, nullptr)(range);
    return {&range, owner};
  }
  return {};
}

// `names` is `t`, `s.t` or `d.s.t`.
FoundRange require_range(Scope& scope, std::span<const std::string> names, int offset) {
  if (names.size() > 3) {
    throw SqlError(SqlState::kSyntaxError, "improper qualified name (too many dotted names)")
        .at(offset);
  }
  ast::QualifiedName name{.name = names.back(), .offset = offset};
  if (names.size() >= 2) name.schema = names[names.size() - 2];
  if (names.size() == 3) name.database = names.front();
  check_database_of(name, scope.statement.context);

  const FoundRange found = find_range(scope, name);
  if (found.range == nullptr) throw missing_range_error(scope, name.name, offset);
  return found;
}

// Records that `scope` reads `value` from the range, and returns a node for this mention alone.
ExprPtr mention_column(Scope& scope, FoundRange from, const ExprPtr& value, int offset) {
  if (from.range->is_off_limits) throw off_limits_error(*from.range, offset);
  for_each_column(*value, [&](ColumnId id, ColumnType type) {
    scope.note_outer({{id, type}, from.owner});
    scope.statement.note_use(id);
  });
  ExprPtr mention = std::make_shared<Expr>(*value);
  from.owner->mentions.push_back({mention, offset});
  return mention;
}

// A column that is NULL only in a row that an outer join made up. A query is given one.
ExprPtr presence_column_of(const FromRange& range, StatementState& statement, int offset) {
  if (range.table) return find_system_column(statement, *range.table, "tableoid");
  if (range.presence != nullptr) return range.presence;
  if (range.query == nullptr) {
    throw unsupported("a whole-row reference to this item of an outer join").at(offset);
  }
  Query& query = *range.query;
  const ComputedColumn marker{statement.add_column(), make_bool(true)};
  query.targets.insert(query.targets.begin() + query.output_count++, marker);
  if (!query.distinct_on.empty() && !query.has_distinct_on) query.distinct_on.push_back(marker.id);
  range.presence = make_column({bool_type()}, marker.id);
  return range.presence;
}

// Null if its whole row is a record.
const Type* row_type_of_range(const FromRange& range, CatalogSession& catalog) {
  if (range.row_type != nullptr) return range.row_type;
  const RelationPtr& relation = range.table ? range.table->relation : range.relation;
  return relation == nullptr ? nullptr : row_type_of(catalog, *relation);
}

ExprPtr composite_row_of(const Type& type, std::vector<ExprPtr> fields, StatementState& statement) {
  const CompositeAttributes attributes = attributes_of(statement.context.catalog, type);
  // A view of format 1 sees the columns that there once were. Binding it only finds its types.
  if (fields.size() != attributes.size()) return make_constant({&type}, Value());
  return make_composite_row(type, attributes, fields);
}

ExprPtr whole_row_of(Scope& scope, FoundRange from, int offset) {
  const FromRange& range = *from.range;
  if (range.is_scalar) return mention_column(scope, from, range.columns.front().value, offset);

  RowNode row{range.field_names};
  std::vector<ExprPtr> fields;
  for (const RangeColumn& column : range.columns) {
    if (range.field_names.empty()) row.names.push_back(column.name);
    fields.push_back(mention_column(scope, from, column.value, offset));
  }
  const Type* type = row_type_of_range(range, scope.statement.context.catalog);
  const ExprPtr record = type == nullptr
                             ? make_expr(std::move(row), {record_type()}, std::move(fields))
                             : composite_row_of(*type, std::move(fields), scope.statement);
  ExprPtr value = record;
  if (range.is_nullable) {
    // A row that an outer join made up is NULL, rather than a record of NULLs.
    const ExprPtr presence = presence_column_of(range, scope.statement, offset);
    const ExprPtr is_real = make_expr(NullTestNode{.negated = true}, {bool_type()},
                                      {mention_column(scope, from, presence, offset)});
    value = make_expr(CaseNode{}, record->type,
                      {is_real, record, make_constant(record->type, Value())});
  }
  if (Resolutions* resolutions = scope.statement.resolutions) {
    if (range.syntax == nullptr) throw unsupported("this whole row in a view").at(offset);
    resolutions->whole_rows[value] = range.syntax;
  }
  return value;
}

ExprPtr resolve_bare_name(Scope& scope, const std::string& name, int offset) {
  for (Scope* owner = &scope; owner != nullptr; owner = owner->parent) {
    const FoundColumn found = find_in_scope(*owner, name, offset);
    if (found.value == nullptr) continue;
    return mention_column(scope, {found.range, owner}, found.value, offset);
  }
  const FoundRange found = find_range(scope, {.name = name, .offset = offset});
  if (found.range == nullptr) throw missing_column_error(scope, nullptr, name, offset);
  return whole_row_of(scope, found, offset);
}

}  // namespace

ExprPtr resolve_column(Scope& scope, const ast::ColumnRef& reference, int offset) {
  const std::span<const std::string> names = reference.names;
  if (names.empty()) {
    throw SqlError(SqlState::kSyntaxError, "syntax error at or near \"*\"").at(offset);
  }
  if (reference.star) return whole_row_of(scope, require_range(scope, names, offset), offset);
  if (names.size() == 1) return resolve_bare_name(scope, names.front(), offset);

  const FoundRange found = require_range(scope, names.first(names.size() - 1), offset);
  const ExprPtr value = find_in_range(scope.statement, *found.range, names.back(), offset);
  if (value != nullptr) return mention_column(scope, found, value, offset);
  if (!scope.statement.context.catalog.find_routines("", names.back()).empty()) {
    const Term row{whole_row_of(scope, found, offset)};
    ExprBinder binder(scope, *scope.clause);
    if (ExprPtr call = binder.call_as_field(names.back(), row, offset)) return call;
  }
  throw missing_column_error(scope, found.range, names.back(), offset);
}

std::vector<RangeColumn> expand_star(Scope& scope, const ast::ColumnRef& reference, int offset) {
  std::vector<RangeColumn> columns;
  const auto append = [&](FoundRange from) {
    for (const RangeColumn& column : from.range->columns) {
      columns.push_back({column.name, mention_column(scope, from, column.value, offset)});
    }
  };
  if (!reference.names.empty()) {
    append(require_range(scope, reference.names, offset));
    return columns;
  }
  if (scope.visible_ranges().empty()) {
    throw SqlError(SqlState::kSyntaxError, "SELECT * with no tables specified is not valid")
        .at(offset);
  }
  for (const FromRange& range : scope.visible_ranges()) {
    if (range.columns_are_visible) append({&range, &scope});
  }
  return columns;
}

bool names_column_or_range(Scope& scope, const ast::ColumnRef& reference, int offset) {
  const std::span<const std::string> names = reference.names;
  const bool is_bare = names.size() == 1 && !reference.star;
  for (const Scope* owner = &scope; is_bare && owner != nullptr; owner = owner->parent) {
    if (has_local_column(*owner, names.front(), offset)) return true;
  }
  const std::size_t last = names.size() - (is_bare || reference.star ? 1 : 2);
  const FromRange* range =
      find_range(scope, {last > 0 ? names[last - 1] : "", names[last], offset}).range;
  return range != nullptr &&
         (last + 1 == names.size() || find_in_range(scope.statement, *range, names.back(), offset));
}

bool has_local_column(const Scope& scope, std::string_view name, int offset) {
  return find_in_scope(scope, name, offset).value != nullptr;
}

std::string_view system_column_name(SystemColumn column) {
  return kSystemColumnInfos.at(static_cast<std::size_t>(column)).name;
}

const Type* system_column_type(std::string_view name) {
  for (const SystemColumnInfo& info : kSystemColumnInfos) {
    if (info.name == name) return find_builtin_type(info.type);
  }
  return nullptr;
}

}  // namespace sw
