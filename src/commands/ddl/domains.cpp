// CREATE DOMAIN and ALTER DOMAIN. They lock the domain exclusively, so that no column can begin to
// use it while the stored values are checked.
#include <algorithm>

#include "catalog/entries/domain_entry.h"
#include "catalog/stored_expression.h"
#include "catalog/user_types.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/object_lookup.h"
#include "commands/ddl/row_type_users.h"
#include "commands/ddl/table_storage.h"
#include "commands/ddl/types.h"
#include "commands/statements.h"
#include "types/array.h"
#include "types/domain_type.h"

namespace sw {
namespace {

using ValueTest = FunctionRef<bool(Value, EvalContext&)>;

// Whether `value`, which was declared as `declared`, passes wherever it holds one of `domain`.
bool passes_as(const Type& domain, const Type* declared, Value value, ValueTest test,
               EvalContext& context) {
  while (declared != &domain && !declared->is_array()) {
    declared = static_cast<const DomainType*>(declared)->base().domain;
  }
  if (declared == &domain) return test(value, context);
  return value.is_null() ||
         std::ranges::all_of(ArrayView(value).to_values(*context.arena), [&](Value element) {
           return passes_as(domain, declared->element_type(), element, test, context);
         });
}

// Throws `state` for the first column, of this domain or of one over it, with a value that fails.
// Writers are kept out until the commit, after which their casts obey the new rule.
void check_stored_values(Command& command, const DomainEntry& domain, SqlState state,
                         std::string_view complaint, ValueTest test) {
  for (std::vector<Oid> pending{domain.oid}; !pending.empty();) {
    const Oid type = pending.back();
    pending.pop_back();
    for (const Dependency& edge : command.latest()->dependencies_on({type})) {
      const Oid user = edge.dependent.object;
      if (edge.dependent.is_whole() && command.get<DomainEntry>(user) != nullptr) {
        if (command.lock(user, LockMode::kAccessExclusive) != nullptr) pending.push_back(user);
      }
      if (edge.dependent.part != ObjectAddress::Part::kColumn) continue;
      if (const RelationPtr relation = command.get<Relation>(user)) {
        refuse_if_row_type_is_stored(command, *relation, domain);
      }
      const TablePtr table = entry_cast<TableEntry>(command.lock(user, LockMode::kShare));
      const ColumnNo number = static_cast<ColumnNo>(edge.dependent.member);
      if (table == nullptr || defining_object_of(table->columns[number].type.domain) != type) {
        continue;
      }
      const Column& column = table->columns[number];
      scan_latest_rows(command, *table, ColumnSet().set(number), [&](Row row, EvalContext& eval) {
        if (passes_as(*domain.type, column.type.domain, row[number], test, eval)) return;
        throw SqlError(state, fmt::format("column \"{}\" of table \"{}\" contains {}", column.name,
                                          table->name, complaint))
            .table(command.latest()->schema_name_of(*table), table->name)
            .column(column.name);
      });
    }
  }
}

void validate_domain_check(Command& command, const DomainEntry& domain, CheckConstraint& check) {
  const CompiledExpr condition(check.condition);
  check_stored_values(command, domain, SqlState::kCheckViolation,
                      "values that violate the new constraint",
                      [&](Value value, EvalContext& context) {
                        const Value verdict = condition.evaluate({&value, 1}, context);
                        return verdict.is_null() || verdict.is_true();
                      });
  check.is_validated = true;
}

// Null if there is none.
CheckConstraint* find_domain_check(DomainEntry& domain, const std::string& name) {
  const auto found = std::ranges::find(domain.checks, name, &CheckConstraint::name);
  return found == domain.checks.end() ? nullptr : &*found;
}

SqlError missing_domain_check(const DomainEntry& domain, const std::string& name) {
  return {SqlState::kUndefinedObject,
          fmt::format("constraint \"{}\" of domain \"{}\" does not exist", name, domain.name)};
}

CheckConstraint& require_domain_check(DomainEntry& domain, const std::string& name) {
  if (CheckConstraint* check = find_domain_check(domain, name)) return *check;
  throw missing_domain_check(domain, name);
}

void require_free_check_name(DomainEntry& domain, const std::string& name) {
  if (find_domain_check(domain, name) == nullptr) return;
  throw SqlError(
      SqlState::kDuplicateObject,
      fmt::format("constraint \"{}\" for domain \"{}\" already exists", name, domain.name));
}

CheckConstraint& add_domain_check(Command& command, DomainEntry& domain,
                                  const ast::Constraint& constraint) {
  const auto* written = std::get_if<ast::CheckConstraint>(&constraint.node);
  if (written == nullptr) {
    throw SqlError(SqlState::kSyntaxError, "a domain can have only CHECK and NOT NULL constraints")
        .at(constraint.offset);
  }
  std::string name = constraint.name;
  if (name.empty()) {
    name = first_free_name(domain.name, {}, "check", [&](const std::string& candidate) {
      return find_domain_check(domain, candidate) == nullptr;
    });
  }
  require_free_check_name(domain, name);
  return domain.checks.emplace_back(CheckConstraint{
      .oid = command.allocate_oid(),
      .name = std::move(name),
      .condition = bind_expression(*written->condition, ExprUse::kCheck,
                                   {.columns = {{"value", domain.base}}}, command.binding()),
      .is_validated = !constraint.not_valid});
}

void alter_domain(Command& command, DomainEntry& domain, const ast::alter::SetDefault& action) {
  domain.default_value = action.value == nullptr
                             ? nullptr
                             : bind_default(command, {domain.name, domain.base}, *action.value);
}

void alter_domain(Command& command, DomainEntry& domain, const ast::alter::SetNotNull& action) {
  if (action.not_null && !domain.not_null) {
    check_stored_values(command, domain, SqlState::kNotNullViolation, "null values",
                        [](Value value, EvalContext&) { return !value.is_null(); });
  }
  domain.not_null = action.not_null;
}

void alter_domain(Command& command, DomainEntry& domain, const ast::alter::AddConstraint& action) {
  CheckConstraint& check = add_domain_check(command, domain, action.constraint);
  if (check.is_validated) validate_domain_check(command, domain, check);
}

void alter_domain(Command& command, DomainEntry& domain,
                  const ast::alter::ValidateConstraint& action) {
  validate_domain_check(command, domain, require_domain_check(domain, action.name));
}

void alter_domain(Command& command, DomainEntry& domain, const ast::alter::DropConstraint& action) {
  const auto is_named = [&](const CheckConstraint& check) { return check.name == action.name; };
  if (std::erase_if(domain.checks, is_named) > 0) return;
  if (!action.if_exists) throw missing_domain_check(domain, action.name);
  command.notice(fmt::format("{}, skipping", missing_domain_check(domain, action.name).what()));
}

void alter_domain(Command& /*command*/, DomainEntry& domain,
                  const ast::AlterDomain::RenameConstraint& action) {
  CheckConstraint& check = require_domain_check(domain, action.name);
  require_free_check_name(domain, action.new_name);
  check.name = action.new_name;
}

void alter_domain(Command& /*command*/, DomainEntry& domain,
                  const ast::AlterDomain::CommentOnConstraint& action) {
  require_domain_check(domain, action.name).comment = action.text;
}

}  // namespace

std::string execute(const ast::CreateDomain& statement, Command& command) {
  const ast::ColumnDefinition& definition = statement.definition;
  if (definition.generated != nullptr || definition.identity) {
    throw SqlError(SqlState::kSyntaxError, "a domain cannot be generated");
  }
  auto domain = std::make_shared<DomainEntry>();
  place_type(command, *domain, statement.name);
  domain->base = bind_type_name(definition.type, command.binding());
  if (is_pseudo_type(*domain->base.type)) {
    throw SqlError(
        SqlState::kDatatypeMismatch,
        fmt::format("\"{}\" is not a valid base type for a domain", display_name(domain->base)));
  }
  const DomainPtr base = domain_of(domain->base, *command.latest());
  domain->collation = check_collation(command, definition.collation, *domain->base.type);
  if (base != nullptr && !definition.collation) domain->collation = base->collation;
  domain->not_null = definition.not_null;
  if (definition.default_value != nullptr) {
    alter_domain(command, *domain, ast::alter::SetDefault{.value = definition.default_value});
  } else if (base != nullptr) {
    domain->default_value = base->default_value;
  }
  for (const ast::Constraint& constraint : definition.constraints) {
    add_domain_check(command, *domain, constraint);
  }
  put_new_type(command, domain);
  return "CREATE DOMAIN";
}

std::string execute(const ast::AlterDomain& statement, Command& command) {
  const ObjectPtr opened =
      open_object(command, ast::ObjectKind::kDomain, statement.name, LockMode::kAccessExclusive);
  command.update<DomainEntry>(opened->oid, [&](DomainEntry& domain) {
    std::visit([&](const auto& action) { alter_domain(command, domain, action); },
               statement.action);
  });
  const bool is_comment =
      std::holds_alternative<ast::AlterDomain::CommentOnConstraint>(statement.action);
  return is_comment ? "COMMENT" : "ALTER DOMAIN";
}

}  // namespace sw
