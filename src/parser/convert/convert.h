// Turns PostgreSQL's parse tree into ours. Each function is named after what it makes.
//
// A function reads only the fields that it carries over: RawTree refuses a statement with any
// other. All may throw SqlError, which rejects just that statement.
#pragma once

#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "parser/ast/statement.h"
#include "parser/raw_tree.h"

namespace sw::convert {

// Converts each item of a list.
template <typename Convert>
auto each(const RawNode& list, Convert convert) {
  std::vector<std::invoke_result_t<Convert, const RawNode&>> result;
  result.reserve(list.items().size());
  for (const RawNode& item : list.items()) result.push_back(convert(item));
  return result;
}

// names.cpp
ast::NameList names(const RawNode& list);
// From a dotted list of names, or from a single one.
ast::QualifiedName qualified_name(const RawNode& node, int offset = -1);
std::optional<ast::QualifiedName> optional_name(const RawNode& list, int offset = -1);
ast::QualifiedName relation_name(const RawNode& node);
ast::TypeName type_name(const RawNode& node);
ast::RoleName role_name(const RawNode& node);
ast::OptionList options(const RawNode& list);
std::optional<std::string> optional_string(const RawNode& node);
ast::SortDirection sort_direction(const RawNode& node);
ast::NullsOrder nulls_order(const RawNode& node);
ast::IndexElement index_element(const RawNode& node);
bool cascades(const RawNode& node);

// expr.cpp. An absent node gives a null pointer.
ast::ExprPtr expr(const RawNode& node);
ast::ExprList exprs(const RawNode& list);
ast::Literal literal(const RawNode& node);
ast::IndirectionStep indirection_step(const RawNode& node);

// select.cpp
ast::Select select(const RawNode& node);
ast::SelectPtr subquery(const RawNode& node);
ast::With with_clause(const RawNode& node);
ast::Target target(const RawNode& node);
ast::TableRef table_ref(const RawNode& node);
ast::FromItemPtr from_item(const RawNode& node);
ast::SortItem sort_item(const RawNode& node);
ast::Window window(const RawNode& node);

// modify.cpp
ast::Insert insert(const RawNode& node);
ast::Update update(const RawNode& node);
ast::Delete delete_from(const RawNode& node);
ast::Merge merge(const RawNode& node);

// create_table.cpp
ast::Persistence persistence(const RawNode& relation);
ast::Identity identity(const RawNode& constraint);
ast::Constraint table_constraint(const RawNode& node);
ast::ColumnDefinition column_definition(const RawNode& node);
ast::CreateTable create_table(const RawNode& node);
ast::CreateTableAs create_table_as(const RawNode& node);
// From a SELECT with an INTO clause.
ast::CreateTableAs select_into(const RawNode& node, const RawNode& into);

// alter_table.cpp
ast::AlterTable alter_table(const RawNode& node);

// objects.cpp
ast::ObjectKind object_kind(const RawNode& node);
ast::CreateIndex create_index(const RawNode& node);
ast::CreateView create_view(const RawNode& node, std::string_view statement_text);
ast::CreateSequence create_sequence(const RawNode& node);
ast::AlterSequence alter_sequence(const RawNode& node);
ast::CreateSchema create_schema(const RawNode& node);
ast::CreateDatabase create_database(const RawNode& node);
ast::AlterDatabase alter_database(const RawNode& node);
ast::DropDatabase drop_database(const RawNode& node);
ast::CreateEnum create_enum(const RawNode& node);
ast::AlterEnum alter_enum(const RawNode& node);
ast::CreateExtension create_extension(const RawNode& node);
ast::Drop drop(const RawNode& node);
ast::Rename rename(const RawNode& node);
ast::SetSchema set_schema(const RawNode& node);
ast::AlterOwner alter_owner(const RawNode& node);
ast::Comment comment(const RawNode& node);

// roles.cpp
ast::CreateRole create_role(const RawNode& node);
ast::AlterRole alter_role(const RawNode& node);
ast::Drop drop_role(const RawNode& node);
ast::Grant grant(const RawNode& node);
ast::GrantRole grant_role(const RawNode& node);
ast::AlterLoginSetting alter_role_setting(const RawNode& node);
ast::AlterLoginSetting alter_database_setting(const RawNode& node);
ast::AlterDefaultPrivileges alter_default_privileges(const RawNode& node);
ast::ReassignOwned reassign_owned(const RawNode& node);
ast::DropOwned drop_owned(const RawNode& node);

// maintenance.cpp
ast::Copy copy(const RawNode& node);
ast::Truncate truncate(const RawNode& node);
ast::Vacuum vacuum(const RawNode& node);
ast::Reindex reindex(const RawNode& node);
ast::Checkpoint checkpoint(const RawNode& node);
ast::Lock lock(const RawNode& node);

// session.cpp
ast::Explain explain(const RawNode& node);
ast::TransactionControl transaction_control(const RawNode& node);
ast::SetTransaction set_transaction(const RawNode& node);
ast::Set set(const RawNode& node);
ast::Show show(const RawNode& node);
ast::SetConstraints set_constraints(const RawNode& node);
ast::Discard discard(const RawNode& node);
ast::Prepare prepare(const RawNode& node);
ast::Execute execute(const RawNode& node);
ast::Deallocate deallocate(const RawNode& node);
ast::DeclareCursor declare_cursor(const RawNode& node);
ast::Fetch fetch(const RawNode& node);
ast::CloseCursor close_cursor(const RawNode& node);
ast::Listen listen(const RawNode& node);
ast::Unlisten unlisten(const RawNode& node);
ast::Notify notify(const RawNode& node);

// statement.cpp
ast::Statement top_level_statement(const RawNode& node, std::string_view statement_text);
// For EXPLAIN and PREPARE, which also take SELECT INTO.
ast::StatementPtr wrapped_statement(const RawNode& node);
ast::StatementPtr nested_statement(const RawNode& node);

}  // namespace sw::convert
