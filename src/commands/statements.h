// One overload for each statement that is a command; each returns the command tag. Declaring an
// overload here is all that run_command() needs in order to dispatch to it.
#pragma once

#include "commands/command.h"

namespace sw {

std::string execute(const ast::CreateTable& statement, Command& command);
std::string execute(const ast::CreateTableAs& statement, Command& command);
std::string execute(const ast::AlterTable& statement, Command& command);
std::string execute(const ast::Truncate& statement, Command& command);
std::string execute(const ast::CreateIndex& statement, Command& command);
std::string execute(const ast::Reindex& statement, Command& command);
std::string execute(const ast::CreateSequence& statement, Command& command);
std::string execute(const ast::AlterSequence& statement, Command& command);
std::string execute(const ast::CreateView& statement, Command& command);
std::string execute(const ast::CreateTrigger& statement, Command& command);
std::string execute(const ast::DropTrigger& statement, Command& command);
std::string execute(const ast::RenameTrigger& statement, Command& command);
std::string execute(const ast::CommentOnTrigger& statement, Command& command);
std::string execute(const ast::CreateMaterializedView& statement, Command& command);
std::string execute(const ast::RefreshMaterializedView& statement, Command& command);
std::string execute(const ast::CreateStatistics& statement, Command& command);
std::string execute(const ast::AlterStatistics& statement, Command& command);
std::string execute(const ast::DropLackedObjects& statement, Command& command);
std::string execute(const ast::CreateSchema& statement, Command& command);
std::string execute(const ast::CreateDatabase& statement, Command& command);
std::string execute(const ast::AlterDatabase& statement, Command& command);
std::string execute(const ast::DropDatabase& statement, Command& command);
std::string execute(const ast::CreateEnum& statement, Command& command);
std::string execute(const ast::AlterEnum& statement, Command& command);
std::string execute(const ast::CreateComposite& statement, Command& command);
std::string execute(const ast::AlterComposite& statement, Command& command);
std::string execute(const ast::CreateDomain& statement, Command& command);
std::string execute(const ast::AlterDomain& statement, Command& command);
std::string execute(const ast::CreateExtension& statement, Command& command);
std::string execute(const ast::UpdateExtension& statement, Command& command);
std::string execute(const ast::Drop& statement, Command& command);
std::string execute(const ast::Rename& statement, Command& command);
std::string execute(const ast::SetSchema& statement, Command& command);
std::string execute(const ast::AlterOwner& statement, Command& command);
std::string execute(const ast::Comment& statement, Command& command);

std::string execute(const ast::CreateRoutine& statement, Command& command);
std::string execute(const ast::AlterRoutine& statement, Command& command);
std::string execute(const ast::CreateAggregate& statement, Command& command);
std::string execute(const ast::CreateOperator& statement, Command& command);
std::string execute(const ast::CreateCast& statement, Command& command);

std::string execute(const ast::CreateRole& statement, Command& command);
std::string execute(const ast::AlterRole& statement, Command& command);
std::string execute(const ast::AlterLoginSetting& statement, Command& command);
std::string execute(const ast::GrantRole& statement, Command& command);
std::string execute(const ast::Grant& statement, Command& command);
std::string execute(const ast::AlterDefaultPrivileges& statement, Command& command);
std::string execute(const ast::ReassignOwned& statement, Command& command);
std::string execute(const ast::DropOwned& statement, Command& command);

std::string execute(const ast::CreateSearchConfiguration& statement, Command& command);
std::string execute(const ast::AlterSearchMapping& statement, Command& command);
std::string execute(const ast::CreateSearchDictionary& statement, Command& command);
std::string execute(const ast::AlterSearchDictionary& statement, Command& command);

std::string execute(const ast::Copy& statement, Command& command);
std::string execute(const ast::Vacuum& statement, Command& command);
std::string execute(const ast::Checkpoint& statement, Command& command);
std::string execute(const ast::Lock& statement, Command& command);
std::string execute(const ast::SetConstraints& statement, Command& command);

// As command tags spell it: "TABLE".
std::string_view keyword_of(ast::ObjectKind kind);
inline bool is_type_kind(ast::ObjectKind kind) {
  return kind == ast::ObjectKind::kType || kind == ast::ObjectKind::kDomain;
}
// Nullopt if it is not a kind of relation.
std::optional<ObjectKind> relation_kind_of(ast::ObjectKind kind);
// Throws 42809 unless `written` fits. As in PostgreSQL, ALTER TABLE fits any relation.
void check_kind_for_alter(const Relation& relation, ast::ObjectKind written);

}  // namespace sw
