// Runs every statement that is not a query. Those that concern the session have an overload of
// run_control() here, and of describe_control() if they return rows; the rest go to the commands.
#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "engine/settings/session_settings.h"
#include "engine/statements/portal_table.h"
#include "engine/statements/prepared_statement.h"
#include "parser/ast/routine.h"

namespace sw {

struct UtilityCall {
  SessionState& session;
  // Its query, if it holds one, was bound or revalidated in this statement.
  const SharedStatement& statement;
  Row arguments;
  RowSink& rows;
};

// For StatementRunner. Returns the command tag.
std::string run_utility(const UtilityCall& call);
ResultColumns describe_utility(SessionState& session, const ast::Statement& statement);

std::string run_control(const ast::TransactionControl& control, const UtilityCall& call);
std::string run_control(const ast::SetTransaction& set, const UtilityCall& call);
std::string run_control(const ast::Set& set, const UtilityCall& call);
std::string run_control(const ast::Show& show, const UtilityCall& call);
std::string run_control(const ast::Explain& request, const UtilityCall& call);
std::string run_control(const ast::Prepare& prepare, const UtilityCall& call);
std::string run_control(const ast::Execute& execute, const UtilityCall& call);
std::string run_control(const ast::Deallocate& deallocate, const UtilityCall& call);
std::string run_control(const ast::DeclareCursor& declare, const UtilityCall& call);
std::string run_control(const ast::Fetch& fetch, const UtilityCall& call);
std::string run_control(const ast::CloseCursor& close, const UtilityCall& call);
std::string run_control(const ast::Do& block, const UtilityCall& call);
std::string run_control(const ast::CallProcedure& procedure, const UtilityCall& call);
std::string run_control(const ast::Discard& discard, const UtilityCall& call);
std::string run_control(const ast::Listen& listen, const UtilityCall& call);
std::string run_control(const ast::Unlisten& unlisten, const UtilityCall& call);
std::string run_control(const ast::Notify& notify, const UtilityCall& call);

ResultColumns describe_control(const ast::Show& show, SessionState& session);
ResultColumns describe_control(const ast::Explain& request, SessionState& session);
ResultColumns describe_control(const ast::Execute& execute, SessionState& session);
ResultColumns describe_control(const ast::Fetch& fetch, SessionState& session);

ResultColumns text_columns(std::initializer_list<std::string_view> names);

// Throws 34000.
SharedPortal require_cursor(SessionState& session, std::string_view name);
// As FETCH does. Returns the number of rows.
std::uint64_t move_cursor(Portal& cursor, const ast::Fetch& fetch, RowSink& sink);

// Refreshes the statement that `execute` names, and evaluates its arguments into `arena`.
struct ExecuteTarget {
  SharedQuery query;
  Row arguments;
};
ExecuteTarget resolve_execute(const ast::Execute& execute, SessionState& session, Arena& arena);

// SET and set_config(). Without a value, it resets the setting.
void change_setting(SessionState& session, std::string_view name,
                    std::optional<std::string_view> value, SettingLifetime lifetime);
// As SessionControl::check_setting().
std::pair<std::string, std::string> check_setting(SessionState& session, const ast::Set& set);

}  // namespace sw
