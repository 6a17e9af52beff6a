// A query that a command runs: that of COPY or CREATE TABLE AS, or one that checks a constraint.
#pragma once

#include "commands/command.h"
#include "executor/execution_context.h"

namespace sw {

ExecutionContext execution_context(Command& command, const Snapshot& snapshot);

// Binds an expression that a command has spelled out. Its errors carry no position, since the
// client never sent the text.
ExprPtr bind_generated_text(Command& command, const std::string& text, ExprUse use,
                            const ExprScope& scope);

class InnerQuery {
 public:
  enum class Author { kUser, kSystem };

  // Binds it, which takes its locks. A user's query needs the user's privileges.
  InnerQuery(Command& command, const ast::Statement& statement, Author author = Author::kUser);

  const BoundStatement& bound() const { return *bound_; }
  // Returns the number of rows.
  std::uint64_t run(const Snapshot& snapshot, FunctionRef<void(Row)> consume) const;

 private:
  Command& command_;
  std::shared_ptr<const BoundStatement> bound_;
};

}  // namespace sw
