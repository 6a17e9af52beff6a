#include "binder/statement_state.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "binder/typing/polymorphism.h"
#include "binder/view/resolutions.h"
#include "catalog/catalog_session.h"
#include "catalog/row_types.h"
#include "expr/user_function.h"
#include "parser/parser.h"
#include "txn/transaction.h"

namespace sw {
namespace {

constexpr int kMaxBindingDepth = kMaxSyntaxDepth + kMaxSyntaxDepth / 2;
// A level of syntax may bring casts with it.
constexpr int kMaxTreeHeight = 4 * kMaxSyntaxDepth;

std::vector<NamedField> output_fields(const Function& function, const Expr& call) {
  std::vector<NamedField> fields;
  std::vector<const Type*> arguments;
  for (const ExprPtr& argument : call.args) arguments.push_back(argument->type.type);
  const std::optional<PolymorphicTypes> types = PolymorphicTypes::deduce(function, arguments);
  const UserFunction* users = as_user_function(&function);
  // A lone output is the record itself.
  if (users != nullptr && !users->is_procedure && users->output_columns.size() == 1) return {};
  for (const Function::OutputColumn& column : function.output_columns) {
    ColumnType type{types ? &types->resolve(*column.type) : column.type};
    if (users != nullptr && type.type == column.type) type = users->declared_outputs[fields.size()];
    fields.push_back({column.name, type});
  }
  return fields;
}

int most_parameters(const BindOptions& options) {
  if (options.takes_only_declared) return static_cast<int>(options.parameter_types.size());
  return options.allows_parameters ? ParameterTable::kMaxParameters : 0;
}

std::vector<NamedField> attribute_fields(const Type& composite, CatalogSession& catalog) {
  const RelationPtr relation = relation_of(catalog, composite);
  std::vector<NamedField> fields;
  for (auto& [name, type, number] : attributes_of(*relation)) {
    fields.push_back({std::move(name), type, relation->oid, number});
  }
  return fields;
}

}  // namespace

StatementState::StatementState(const BindContext& bind_context, const BindOptions& options)
    : context(bind_context),
      parameters(options.parameter_types, most_parameters(options)),
      // Lifted literals are numbered from zero, so they cannot stand beside the client's own.
      literals(options.allows_parameters ? std::span<const LiftedLiteral>() : options.literals,
               bind_context.format),
      casts(bind_context.catalog),
      coercer(*this),
      variables(options.variables),
      trigger(options.trigger) {}

ColumnId StatementState::add_column(std::string display_name, ColumnLineage column_lineage) {
  result.column_names.push_back(std::move(display_name));
  lineage.push_back(std::move(column_lineage));
  return static_cast<ColumnId>(lineage.size() - 1);
}

ColumnId StatementState::add_column_for(const Expr& value) {
  if (const auto* column = value.as<ColumnNode>()) {
    const ColumnId id = add_column(result.column_names[column->id], lineage[column->id]);
    literals.inherit_pins(id, column->id);
    return id;
  }
  return add_column({}, {.fields = fields_of(value)});
}

std::vector<NamedField> StatementState::fields_of(const Expr& value) const {
  check_stack_depth();
  if (is_composite(*value.type.type)) return attribute_fields(*value.type.type, context.catalog);
  if (value.type.type->oid() != type_oid::kRecord) return {};
  if (const auto* column = value.as<ColumnNode>()) return lineage[column->id].fields;
  if (const auto* parameter = value.as<ParameterNode>()) {
    const auto found = parameter_fields.find(parameter->index);
    if (found != parameter_fields.end()) return found->second;
  }
  if (const auto* call = value.as<CallNode>()) return output_fields(*call->function, value);
  if (const auto* subquery = value.as<SubqueryNode>()) {
    return lineage[result.subqueries[subquery->index].query->targets.front().id].fields;
  }

  // The form of a whole row that an outer join may have made up.
  const auto* choice = value.as<CaseNode>();
  if (choice != nullptr && value.args.size() == 3 && value.args[2]->as<ConstantNode>()) {
    return fields_of(*value.args[1]);
  }

  std::vector<NamedField> fields;
  if (const auto* row = value.as<RowNode>()) {
    for (std::size_t i = 0; i < value.args.size(); ++i) {
      std::string name = row->names.empty() ? fmt::format("f{}", i + 1) : row->names[i];
      fields.push_back({std::move(name), value.args[i]->type});
    }
  }
  return fields;
}

// As in PostgreSQL, it is the reader of a view who needs EXECUTE.
void StatementState::note_call(const UserFunction& function) {
  const auto is_it = [&](const UserFunctionPtr& known) { return known.get() == &function; };
  if (std::ranges::any_of(result.routines, is_it)) return;
  result.routines.push_back(function.shared_from_this());
  if (!function.is_operator) result.privileges.push_back({function.oid, privilege::kExecute});
}

void StatementState::note_lock(Oid relation, LockMode mode) {
  const RelationLock lock{relation, mode};
  if (std::ranges::find(result.locks, lock) == result.locks.end()) result.locks.push_back(lock);
}

void StatementState::note_privileges(Oid relation, Privileges privileges) {
  const Oid role = open_views.empty() || open_views.back()->is_security_invoker
                       ? kNoOid
                       : open_views.back()->owner;
  for (RequiredPrivilege& required : result.privileges) {
    if (required.relation != relation || required.role != role) continue;
    required.privileges |= privileges;
    return;
  }
  result.privileges.push_back({relation, privileges, role});
}

void StatementState::note_use(ColumnId column) {
  for (const TableSource& target : write_targets) {
    if (target.defines(column)) note_privileges(target.relation->oid, privilege::kSelect);
  }
}

const ViewQuery* StatementState::view_query() const {
  return open_views.empty() ? nullptr : &open_views.back()->query;
}

NestingGuard::NestingGuard(StatementState& statement) : statement_(statement) {
  check_stack_depth();
  if (statement_.depth >= nesting_limit_of_thread(kMaxBindingDepth)) throw stack_depth_exceeded();
  statement_.context.catalog.transaction().interrupt().check();
  ++statement_.depth;
}

void check_height(std::int64_t height) {
  if (height > nesting_limit_of_thread(kMaxTreeHeight)) throw stack_depth_exceeded();
}

void check_database_of(const ast::QualifiedName& name, const BindContext& context) {
  if (name.database.empty() || name.database == context.catalog.database_name()) return;
  throw SqlError(SqlState::kFeatureNotSupported,
                 fmt::format("cross-database references are not implemented: \"{}.{}\"",
                             name.database, spell(name)))
      .at(name.offset);
}

bool may_be_builtin(const ast::QualifiedName& name, const BindContext& context) {
  check_database_of(name, context);
  if (name.schema.empty() || name.schema == "pg_catalog") return true;
  if (context.catalog.find_schema(name.schema) != nullptr) return false;
  throw SqlError(SqlState::kInvalidSchemaName,
                 fmt::format("schema \"{}\" does not exist", name.schema))
      .at(name.offset);
}

std::string spell(const ast::QualifiedName& name) {
  return name.schema.empty() ? name.name : name.schema + "." + name.name;
}

}  // namespace sw
