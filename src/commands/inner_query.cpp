#include "commands/inner_query.h"

#include "base/check.h"
#include "parser/parser.h"

namespace sw {
namespace {

SessionControl& session_behind(const Command& command) {
  SW_CHECK(command.context().session != nullptr);
  return *command.context().session;
}

}  // namespace

std::unique_ptr<InnerQuery> bind_inner_query(Command& command, const ast::Statement& statement,
                                             QueryAuthor author) {
  if (!is_bindable(statement)) throw unsupported("this statement as a command's query");
  return session_behind(command).bind(statement, author);
}

CommandFrame::CommandFrame(Command& command, Oid table, Snapshot::Age age)
    : table_{.relation = table},
      frame_(session_behind(command).frames(), {.relations = {&table_, 1}, .age = age}) {}

ExprPtr bind_generated_text(Command& command, const std::string& text, ExprUse use,
                            const ExprScope& scope) {
  try {
    return bind_expression(*parse_expression(text), use, scope, command.binding());
  } catch (const SqlError& error) {
    throw SqlError(error.state(), error.what()).hint(error.diagnostic().hint);
  }
}

}  // namespace sw
