// The rules of the grammar that more than one file needs. Each is named after what it reads.
//
// A rule starts at its first token and leaves the parser after its last. One named optional_... or
// ..._clause may read nothing. A statement's rule starts after the words that statements.cpp lists
// for it. Whatever a rule accepts, it puts in the tree or refuses; the few words that mean nothing
// to Sapwood are noted where they are skipped.
//
// Rules have side effects, so never call two among the arguments of one function. Within braces,
// they run in the order written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "parser/ast/statement.h"
#include "parser/grammar/parser_state.h"

namespace sw::grammar {

// item, item, ...
template <typename Rule>
auto list_of(Parser& p, Rule item) {
  std::vector<std::invoke_result_t<Rule, Parser&>> items;
  do {
    items.push_back(item(p));
  } while (p.accept(","));
  return items;
}

template <typename Rule>
auto parenthesized(Parser& p, Rule rule) {
  p.expect("(");
  auto result = rule(p);
  p.expect(")");
  return result;
}

// (item, item, ...)
template <typename Rule>
auto parenthesized_list_of(Parser& p, Rule item) {
  p.expect("(");
  auto items = list_of(p, item);
  p.expect(")");
  return items;
}

// The same two, for a feature that is read only to be refused.
template <typename Rule>
void each_of(Parser& p, Rule item) {
  do {
    item(p);
  } while (p.accept(","));
}

template <typename Rule>
void each_in_parentheses(Parser& p, Rule item) {
  p.expect("(");
  each_of(p, item);
  p.expect(")");
}

// Call it once the node's children have been parsed.
template <typename Node>
ast::ExprPtr make_expr(Parser& p, Node node, int offset) {
  p.add_level();
  auto expr = std::make_shared<ast::Expr>();
  expr->node = std::move(node);
  expr->offset = offset;
  return expr;
}

// names.cpp. An identifier is no keyword at all, and a label is any word. A name, which is what
// most objects have, and the name of a type or function each exclude some keywords.
bool at_identifier(const Parser& p);
bool at_name(const Parser& p, std::size_t ahead = 0);
bool at_type_or_function_name(const Parser& p);
bool at_unreserved_word(const Parser& p);
bool at_bare_label(const Parser& p);
std::string name(Parser& p);
std::string unreserved_word(Parser& p);
std::string label(Parser& p);
// (a, b)
ast::NameList name_list(Parser& p);
ast::NameList optional_name_list(Parser& p);
// a.b.c
ast::NameList dotted_names(Parser& p);
ast::QualifiedName qualified(Parser& p, ast::NameList parts, int offset = -1);
// The name of something that is in no schema.
ast::QualifiedName simple_name(Parser& p);
ast::QualifiedName object_name(Parser& p);
ast::QualifiedName relation_name(Parser& p);
// With ONLY or `*`, which mean nothing while no table has children.
ast::QualifiedName relation_with_children(Parser& p);
ast::QualifiedName function_name(Parser& p);
ast::RoleName role_name(Parser& p);
bool at_operator(const Parser& p);
// `+` or `schema.+`.
ast::QualifiedName dotted_operator(Parser& p, int offset = -1);
// The same, possibly within OPERATOR(...).
ast::QualifiedName operator_name(Parser& p, int offset = -1);

// constants.cpp. An integer is one that fits in 32 bits, and a number is returned as text.
std::string string_constant(Parser& p);
bool at_integer(const Parser& p);
std::int32_t integer(Parser& p);
std::int32_t signed_integer(Parser& p);
bool at_signed_number(const Parser& p);
std::string signed_number(Parser& p);
ast::ExprPtr string_literal(Parser& p);
ast::ExprPtr number_literal(Parser& p);
// Folds the sign into a number, and applies the operator to anything else.
ast::ExprPtr negation(Parser& p, ast::ExprPtr operand, int offset);

// options.cpp
std::string word_or_string(Parser& p);
// A word, a string or a number.
std::string option_value(Parser& p);
// (name value, ...)
ast::OptionList utility_options(Parser& p);
// Adds an option with no value if its keyword comes next.
bool accept_flag(Parser& p, const Phrase& keyword, ast::OptionList& options);
// (name = value, ...)
ast::OptionList storage_parameters(Parser& p);
ast::OptionList storage_parameters_clause(Parser& p);
// (name = value, ...), in a statement that has been refused.
void definition(Parser& p);
void definition_value(Parser& p);
// Reads `introduction` and a name, and refuses any but the default's.
void tablespace_clause(Parser& p, const Phrase& introduction = "tablespace");
// CASCADE or RESTRICT.
bool cascade_clause(Parser& p);

// types.cpp
ast::TypeName type_name(Parser& p);
ast::RoutineType routine_type(Parser& p);
// With no array bounds.
ast::TypeName simple_type_name(Parser& p);
ast::TypeName built_in_type(std::string_view name, int offset = -1);
std::vector<std::int32_t> type_modifiers(Parser& p, const ast::ExprList& values);
// A literal of a type that is spelled with keywords, such as `interval '1' day`.
bool at_keyword_typed_literal(const Parser& p);
ast::ExprPtr keyword_typed_literal(Parser& p);

// operators.cpp
ast::ExprPtr expression(Parser& p);
ast::ExprList expressions(Parser& p);
// With no AND, NOT, IN, IS NULL and the like outside parentheses, for where such a word follows.
ast::ExprPtr restricted_expression(Parser& p);
// In a select list, where an operator's keyword with nothing after it is a label.
ast::ExprPtr labelled_expression(Parser& p);
// The rest of an expression whose first operand has been read, within the same Subtree.
ast::ExprPtr expression_after(Parser& p, ast::ExprPtr first);

// operands.cpp
ast::ExprPtr operand(Parser& p);
// Subscripts and field selections.
std::vector<ast::IndirectionStep> indirection(Parser& p);
// Fills in the query and the fingerprint.
ast::ExprPtr subquery(Parser& p, ast::Subquery node, int offset);

// calls.cpp
// Whether a function's name and a parenthesis come next, or what special_call() reads.
bool at_call(const Parser& p);
// With no WITHIN GROUP, FILTER or OVER.
ast::ExprPtr plain_call(Parser& p);
// Nor any syntax of its own.
ast::ExprPtr call_by_name(Parser& p);
// What follows a function's name, or a type's in `type(1) 'literal'`.
ast::ExprPtr call_after_name(Parser& p, ast::QualifiedName function);
void filter_and_over_clauses(Parser& p, ast::FunctionCall& call);
bool at_named_argument(const Parser& p);
ast::ExprPtr argument(Parser& p);
ast::ExprPtr built_in_call(Parser& p, std::string_view function, ast::ExprList arguments,
                           int offset);

// special_calls.cpp: CAST, COALESCE, EXTRACT, CURRENT_DATE and the like.
bool at_special_call(const Parser& p);
ast::ExprPtr special_call(Parser& p);
// NFC and the like. Null if there is none.
ast::ExprPtr optional_normal_form(Parser& p);

// json.cpp
bool at_json_call(const Parser& p);
ast::ExprPtr json_call(Parser& p);
// Whether FORMAT JSON comes next, whose first word is then no alias.
bool at_json_format(const Parser& p);
// What follows IS [NOT] JSON.
ast::ExprPtr json_predicate(Parser& p, ast::ExprPtr operand, int offset);

// windows.cpp
ast::Window window_specification(Parser& p);

// select.cpp. SELECT INTO is allowed only where there is an `into` to fill.
using IntoClause = std::optional<ast::CreateTableAs>;
bool at_query(const Parser& p, std::size_t ahead = 0);
ast::Select query(Parser& p, IntoClause* into = nullptr);
ast::Select query_after(Parser& p, ast::With with, int with_offset, IntoClause* into);
ast::SelectPtr parenthesized_query(Parser& p);
bool at_target_end(const Parser& p, std::size_t ahead = 0);
ast::Target target(Parser& p);
ast::ExprPtr where_clause(Parser& p);

// query_clauses.cpp
ast::With with_clause(Parser& p);
std::vector<ast::SortItem> order_by_clause(Parser& p);
ast::SortDirection optional_direction(Parser& p);
ast::NullsOrder optional_nulls_order(Parser& p);
// ORDER BY, LIMIT, OFFSET and FOR UPDATE.
void trailing_clauses(Parser& p, ast::Select& select);

// from.cpp
ast::FromItemPtr from_item(Parser& p);

// modify.cpp: a query, INSERT, UPDATE, DELETE or MERGE, from its first word.
ast::Statement data_statement(Parser& p, IntoClause* into);
// The same, where SELECT INTO stands for CREATE TABLE AS.
ast::Statement data_statement_or_select_into(Parser& p);

// columns.cpp
ast::ColumnDefinition column_definition(Parser& p);
// What follows the type.
void column_clauses(Parser& p, ast::ColumnDefinition& column);
std::optional<ast::QualifiedName> collate_clause(Parser& p);
// ALWAYS or BY DEFAULT.
ast::IdentityKind identity_kind(Parser& p);
// IDENTITY (options)
ast::Identity identity(Parser& p, ast::IdentityKind kind);

// constraints.cpp
bool at_table_constraint(const Parser& p);
ast::Constraint table_constraint(Parser& p);
// A key, a check or a reference that follows a column. It lists no columns of its own.
ast::Constraint column_constraint(Parser& p);
ast::alter::AlterConstraint alter_constraint(Parser& p);
// DEFERRABLE and its relatives, for a constraint trigger.
void trigger_attributes(Parser& p, ast::CreateTrigger& trigger);
// Reads [NOT] ENFORCED if it comes next, and refuses NOT.
bool accept_enforcement(Parser& p);

// tables.cpp
ast::Persistence optional_persistence(Parser& p);
ast::Statement create_table(Parser& p, ast::Persistence persistence);
ast::CreateTableAs explained_create_table(Parser& p, ast::Persistence persistence);
ast::CreateView create_view(Parser& p, ast::Persistence persistence, bool or_replace);
ast::CreateMaterializedView create_materialized_view(Parser& p, ast::Persistence persistence);
ast::RefreshMaterializedView refresh_materialized_view(Parser& p);

// tuning.cpp
std::string name_or_default(Parser& p);
std::optional<ast::alter::Tune> optional_table_tuning(Parser& p);
std::optional<ast::alter::Tune> optional_column_tuning(Parser& p, const std::string& column);
ast::CreateStatistics create_statistics(Parser& p);
ast::Statement alter_statistics(Parser& p);

// partitions.cpp
void partition_by_clause(Parser& p);
// FOR VALUES ... or DEFAULT.
void partition_bound(Parser& p);
// ATTACH or DETACH PARTITION, as far as the kind of relation has them.
bool accept_partition_action(Parser& p, ast::ObjectKind kind);

// alter_table.cpp
ast::Statement alter_relation(Parser& p, ast::ObjectKind kind);
// An integer, or -1 for DEFAULT.
std::int32_t statistics_target(Parser& p);

// indexes.cpp
// A column, a call or an expression in parentheses.
ast::IndexElement column_or_expression(Parser& p);
ast::IndexElement index_element(Parser& p);
// NULLS [NOT] DISTINCT
bool nulls_not_distinct_clause(Parser& p);
ast::CreateIndex create_index(Parser& p, bool unique);

// sequences.cpp
std::optional<ast::Option> optional_sequence_option(Parser& p);
ast::OptionList sequence_options(Parser& p);
ast::CreateSequence create_sequence(Parser& p, ast::Persistence persistence);

// objects.cpp
// RENAME TO, SET SCHEMA or OWNER TO, as far as the kind of object has them.
std::optional<ast::Statement> optional_general_alteration(Parser& p, const ast::ObjectRef& object,
                                                          bool if_exists = false);
ast::CreateSchema create_schema(Parser& p);
ast::Statement alter_schema(Parser& p);
ast::Statement create_type(Parser& p);
// These two follow the name of the type.
ast::CreateComposite create_composite(Parser& p, ast::QualifiedName type);
ast::AlterComposite alter_composite(Parser& p, ast::QualifiedName type);
ast::Statement alter_type(Parser& p);
ast::CreateExtension create_extension(Parser& p);
ast::Statement alter_extension(Parser& p);
ast::Statement drop(Parser& p);
ast::Statement comment(Parser& p);

// domains.cpp
ast::CreateDomain create_domain(Parser& p);
ast::Statement alter_domain(Parser& p);

// databases.cpp
ast::CreateDatabase create_database(Parser& p);
ast::Statement alter_database(Parser& p);
ast::DropDatabase drop_database(Parser& p);

// roles.cpp
ast::CreateRole create_role(Parser& p, bool is_user);
ast::Statement alter_role(Parser& p);
ast::Statement alter_group(Parser& p);
ast::Drop drop_role(Parser& p);
ast::ReassignOwned reassign_owned(Parser& p);
ast::DropOwned drop_owned(Parser& p);

// privileges.cpp
ast::Statement grant_or_revoke(Parser& p, bool revoke);
ast::AlterDefaultPrivileges alter_default_privileges(Parser& p);

// copy.cpp
ast::Copy copy(Parser& p);

// maintenance.cpp
ast::Truncate truncate(Parser& p);
ast::Vacuum vacuum(Parser& p);
ast::Vacuum analyze(Parser& p);
ast::Reindex reindex(Parser& p);
ast::Lock lock(Parser& p);
void cluster(Parser& p);

// transactions.cpp
// At least one, unless they are optional.
ast::TransactionModes transaction_modes(Parser& p, bool are_optional = false);
ast::TransactionControl begin(Parser& p);
ast::TransactionControl start_transaction(Parser& p);
ast::TransactionControl commit(Parser& p);
ast::TransactionControl abort(Parser& p);
ast::TransactionControl rollback(Parser& p);
ast::TransactionControl savepoint(Parser& p);
ast::TransactionControl release(Parser& p);

// settings.cpp
ast::Statement set(Parser& p);
ast::Set reset(Parser& p);
ast::Show show(Parser& p);
// The SET or RESET of ALTER ROLE and ALTER DATABASE.
ast::Set login_setting(Parser& p);
void alter_system(Parser& p);

// session.cpp
ast::Explain explain(Parser& p);
ast::Prepare prepare(Parser& p);
ast::Execute execute(Parser& p);
ast::Deallocate deallocate(Parser& p);
ast::Discard discard(Parser& p);
ast::Listen listen(Parser& p);
ast::Unlisten unlisten(Parser& p);
ast::Notify notify(Parser& p);

// cursors.cpp
ast::DeclareCursor declare_cursor(Parser& p);
ast::Fetch fetch(Parser& p, bool is_move);
ast::CloseCursor close_cursor(Parser& p);

// triggers.cpp
ast::CreateTrigger create_trigger(Parser& p, bool or_replace);
ast::CreateTrigger create_constraint_trigger(Parser& p, bool or_replace);
ast::RenameTrigger alter_trigger(Parser& p);
ast::DropTrigger drop_trigger(Parser& p);
ast::CommentOnTrigger comment_on_trigger(Parser& p);
// An action of ALTER TABLE.
std::optional<ast::alter::SwitchTriggers> optional_trigger_switch(Parser& p);

// policies.cpp
void create_policy(Parser& p);
void alter_policy(Parser& p);

// replication.cpp
void create_publication(Parser& p);
void alter_publication(Parser& p);
void create_subscription(Parser& p);
void alter_subscription(Parser& p);

// definitions.cpp. The first two start after the type's name.
void create_other_type(Parser& p);
void alter_other_type(Parser& p);
void create_collation(Parser& p);
void alter_collation(Parser& p);
void create_search_object(Parser& p);

// text_search.cpp
ast::CreateSearchConfiguration create_search_configuration(Parser& p);
ast::Statement alter_search_configuration(Parser& p);
ast::CreateSearchDictionary create_search_dictionary(Parser& p);
ast::Statement alter_search_dictionary(Parser& p);

// missing.cpp. It refuses a statement before it calls the rule, which then builds no tree.
void missing_statement(Parser& p);
// Each starts at the kind of object.
void create_missing_object(Parser& p);
void replace_missing_object(Parser& p);
void alter_missing_object(Parser& p);
ast::DropLackedObjects drop_missing_object(Parser& p);
// Stops before IS.
void commented_missing_object(Parser& p);
// RENAME TO, SET SCHEMA or OWNER TO.
bool accept_relocation(Parser& p);
// [NO] DEPENDS ON EXTENSION, which it refuses.
bool accept_extension_dependency(Parser& p);

// statements.cpp
ast::Statement statement(Parser& p);

inline ast::StatementPtr shared(ast::Statement statement) {
  return std::make_shared<const ast::Statement>(std::move(statement));
}

}  // namespace sw::grammar
