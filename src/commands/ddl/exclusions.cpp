#include "commands/ddl/exclusions.h"

#include <fmt/format.h>

#include "commands/ddl/constraints.h"
#include "commands/ddl/indexes.h"
#include "commands/inner_query.h"
#include "expr/function.h"
#include "types/extensions/extension.h"
#include "types/quoting.h"

namespace sw {
namespace {

// False also if it declares nothing, and then no index can search by it anyway.
bool is_asymmetric(const Function& function) {
  return commute(function.comparison) != function.comparison ||
         commute(function.support.strategy) != function.support.strategy;
}

void check_exclusion_operator(const AccessMethod& method, const IndexColumn& column,
                              const Function& function) {
  const Type& type = *column.key.type;
  const std::string signature = fmt::format("{0}({1},{1})", function.name, type.display_name());
  // Which of two rows came first must not decide whether they conflict.
  if (is_asymmetric(function)) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("operator {} is not commutative", signature))
        .detail("Only commutative operators can be used in exclusion constraints.");
  }
  // Off the search path a citext gets the operators of text, by which its index does not go.
  const bool is_of_other_type = type.oid() == type_oid::kCitext && function.parameters[0] != &type;
  if (function.comparison == Comparison::kEqual
          ? !is_of_other_type && method.can_search(column, ScanKey::Op::kEqual, {})
          : method.can_apply(column, function.support.strategy, type)) {
    return;
  }
  throw SqlError(SqlState::kWrongObjectType,
                 fmt::format("operator {} is not supported by access method \"{}\"", signature,
                             method.traits().name))
      .detail("The exclusion operator must be related to the index operator class.");
}

}  // namespace

Exclusion bind_exclusion(Command& command, const IndexDefinition& index,
                         std::vector<std::string> operators) {
  const std::size_t count = operators.size();
  ExprScope pair;
  for (std::size_t i = 0; i < 2 * count; ++i) {
    pair.columns.push_back({fmt::format("key{}", i), index.values[i % count]->type});
  }
  std::vector<std::string> terms;
  terms.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    terms.push_back(fmt::format("key{} OPERATOR({}) key{}", i, operators[i], count + i));
  }
  Exclusion exclusion{.operators = std::move(operators)};
  exclusion.conflict = bind_generated_text(command, fmt::format("{}", fmt::join(terms, " AND ")),
                                           ExprUse::kIndexPredicate, pair);
  for (std::size_t i = 0; i < count; ++i) {
    check_exclusion_operator(*index.method, index.shape.keys[i], exclusion.operator_of(i));
    exclusion.operators[i] = exclusion.operator_of(i).name;
  }
  return exclusion;
}

void add_exclusion(Command& command, Oid table_oid, const ast::Constraint& constraint,
                   const ast::ExclusionConstraint& definition) {
  if (definition.method == "gin" || definition.method == "brin") {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("access method \"{}\" does not support exclusion constraints",
                               definition.method));
  }
  ast::CreateIndex statement{.method = definition.method,
                             .include = definition.include,
                             .where = definition.where,
                             .options = definition.options};
  std::vector<std::string> operators;
  for (const ast::ExclusionConstraint::Element& element : definition.elements) {
    statement.keys.push_back(element.key);
    const std::string& schema = element.op.schema;
    operators.push_back((schema.empty() ? "" : quote_identifier(schema) + ".") + element.op.name);
  }
  const TablePtr table = command.get<TableEntry>(table_oid);
  IndexEntry index = define_index(command, *table, statement);
  index.constraint = IndexEntry::Constraint::kExclusion;
  index.definition.deferral = deferral_of(constraint);
  index.definition.exclusion = bind_exclusion(command, index.definition, std::move(operators));
  create_index(command, *table, std::move(index), constraint.name);
}

}  // namespace sw
