// A query that a command runs: that of COPY or CREATE TABLE AS, or one that checks a constraint.
#pragma once

#include "commands/command.h"
#include "executor/execution_context.h"

namespace sw {

ExecutionContext execution_context(Command& command, const Snapshot& snapshot);

class InnerQuery {
 public:
  // Binds it, which takes its locks.
  InnerQuery(Command& command, const ast::Statement& statement);

  const BoundStatement& bound() const { return *bound_; }
  // Returns the number of rows.
  std::uint64_t run(const Snapshot& snapshot, FunctionRef<void(Row)> consume) const;

 private:
  Command& command_;
  std::shared_ptr<const BoundStatement> bound_;
};

}  // namespace sw
