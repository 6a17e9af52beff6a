// The registry of statements.
#include <unordered_map>

#include "parser/convert/convert.h"

namespace sw::convert {
namespace {

template <auto kConvert>
ast::Statement as_statement(const RawNode& node) {
  return {.node = kConvert(node)};
}

ast::Statement any_set(const RawNode& node) {
  if (node["kind"].text() == "VAR_SET_MULTI") return {.node = set_transaction(node)};
  return {.node = set(node)};
}

ast::Statement any_statement(const RawNode& node) {
  static const std::unordered_map<std::string_view, ast::Statement (*)(const RawNode&)> converters =
      {
          {"AlterDatabaseSetStmt", as_statement<alter_database_setting>},
          {"AlterDatabaseStmt", as_statement<alter_database>},
          {"AlterDefaultPrivilegesStmt", as_statement<alter_default_privileges>},
          {"AlterEnumStmt", as_statement<alter_enum>},
          {"AlterObjectSchemaStmt", as_statement<set_schema>},
          {"AlterOwnerStmt", as_statement<alter_owner>},
          {"AlterRoleSetStmt", as_statement<alter_role_setting>},
          {"AlterRoleStmt", as_statement<alter_role>},
          {"AlterSeqStmt", as_statement<alter_sequence>},
          {"AlterTableStmt", as_statement<alter_table>},
          {"CheckPointStmt", as_statement<checkpoint>},
          {"ClosePortalStmt", as_statement<close_cursor>},
          {"CommentStmt", as_statement<comment>},
          {"ConstraintsSetStmt", as_statement<set_constraints>},
          {"CopyStmt", as_statement<copy>},
          {"CreateEnumStmt", as_statement<create_enum>},
          {"CreateExtensionStmt", as_statement<create_extension>},
          {"CreateRoleStmt", as_statement<create_role>},
          {"CreateSchemaStmt", as_statement<create_schema>},
          {"CreateSeqStmt", as_statement<create_sequence>},
          {"CreateStmt", as_statement<create_table>},
          {"CreateTableAsStmt", as_statement<create_table_as>},
          {"CreatedbStmt", as_statement<create_database>},
          {"DeallocateStmt", as_statement<deallocate>},
          {"DeclareCursorStmt", as_statement<declare_cursor>},
          {"DeleteStmt", as_statement<delete_from>},
          {"DiscardStmt", as_statement<discard>},
          {"DropOwnedStmt", as_statement<drop_owned>},
          {"DropRoleStmt", as_statement<drop_role>},
          {"DropStmt", as_statement<drop>},
          {"DropdbStmt", as_statement<drop_database>},
          {"ExecuteStmt", as_statement<execute>},
          {"ExplainStmt", as_statement<explain>},
          {"FetchStmt", as_statement<fetch>},
          {"GrantRoleStmt", as_statement<grant_role>},
          {"GrantStmt", as_statement<grant>},
          {"IndexStmt", as_statement<create_index>},
          {"InsertStmt", as_statement<insert>},
          {"ListenStmt", as_statement<listen>},
          {"LockStmt", as_statement<lock>},
          {"MergeStmt", as_statement<merge>},
          {"NotifyStmt", as_statement<notify>},
          {"PrepareStmt", as_statement<prepare>},
          {"ReassignOwnedStmt", as_statement<reassign_owned>},
          {"ReindexStmt", as_statement<reindex>},
          {"RenameStmt", as_statement<rename>},
          {"SelectStmt", as_statement<select>},
          {"TransactionStmt", as_statement<transaction_control>},
          {"TruncateStmt", as_statement<truncate>},
          {"UnlistenStmt", as_statement<unlisten>},
          {"UpdateStmt", as_statement<update>},
          {"VacuumStmt", as_statement<vacuum>},
          {"VariableSetStmt", any_set},
          {"VariableShowStmt", as_statement<show>},
      };
  const auto found = converters.find(node.type());
  if (found == converters.end()) throw node.refusal();
  return found->second(node);
}

ast::Statement statement_or_select_into(const RawNode& node) {
  if (node.type() == "SelectStmt") {
    const RawNode* leftmost = &node;
    while ((*leftmost)["larg"]) leftmost = &(*leftmost)["larg"];
    if (const RawNode& into = (*leftmost)["intoClause"]) return {.node = select_into(node, into)};
  }
  return any_statement(node);
}

}  // namespace

ast::Statement top_level_statement(const RawNode& node, std::string_view statement_text) {
  if (node.type() == "ViewStmt") return {.node = create_view(node, statement_text)};
  return statement_or_select_into(node);
}

ast::StatementPtr wrapped_statement(const RawNode& node) {
  return std::make_shared<const ast::Statement>(statement_or_select_into(node));
}

ast::StatementPtr nested_statement(const RawNode& node) {
  if (!node) return nullptr;
  return std::make_shared<const ast::Statement>(any_statement(node));
}

}  // namespace sw::convert
