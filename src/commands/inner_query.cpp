#include "commands/inner_query.h"

#include "executor/execution.h"
#include "parser/parser.h"
#include "planner/planner.h"
#include "storage/storage.h"

namespace sw {
namespace {

class ForwardingSink final : public RowSink {
 public:
  explicit ForwardingSink(FunctionRef<void(Row)> consume) : consume_(consume) {}
  void add_row(Row row) override { consume_(row); }

 private:
  FunctionRef<void(Row)> consume_;
};

}  // namespace

ExecutionContext execution_context(Command& command, const Snapshot& snapshot) {
  CatalogSession& catalog = command.catalog();
  return {snapshot, catalog, catalog.catalog().storage().temp_space(), command.eval(),
          command.context().deferred_checks};
}

ExprPtr bind_generated_text(Command& command, const std::string& text, ExprUse use,
                            const ExprScope& scope) {
  try {
    return bind_expression(*parse_expression(text), use, scope, command.binding());
  } catch (const SqlError& error) {
    throw SqlError(error.state(), error.what()).hint(error.diagnostic().hint);
  }
}

InnerQuery::InnerQuery(Command& command, const ast::Statement& statement, Author author)
    : command_(command) {
  if (!is_bindable(statement)) throw unsupported("this statement as a command's query");
  bound_ = std::make_shared<BoundStatement>(bind_statement(statement, command.binding()));
  if (author == Author::kUser) check_privileges(command.catalog(), bound_->privileges);
  if (bound_->writes && command.context().is_read_only) {
    throw SqlError(SqlState::kReadOnlySqlTransaction,
                   "cannot write or lock rows in a read-only transaction");
  }
}

std::uint64_t InnerQuery::run(const Snapshot& snapshot, FunctionRef<void(Row)> consume) const {
  const CompiledPlan plan(
      plan_statement(bound_, *command_.latest(), command_.txn().settings(), snapshot, {}));
  ForwardingSink sink(consume);
  return Execution(plan, execution_context(command_, snapshot)).run(sink);
}

}  // namespace sw
