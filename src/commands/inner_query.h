// What a command runs through its session's statement runner: the query of COPY or CREATE TABLE AS,
// one that checks a constraint, or its own reading and writing of rows.
#pragma once

#include <memory>

#include "commands/command.h"
#include "executor/statement_frame.h"

namespace sw {

class InnerQuery {
 public:
  virtual ~InnerQuery() = default;

  virtual const BoundStatement& bound() const = 0;
  // Runs it in a frame of its own, and returns the number of rows.
  virtual std::uint64_t run(Snapshot::Age age, FunctionRef<void(Row)> consume) = 0;
};

// Takes the query's locks. This and CommandFrame require that the command comes from a session.
std::unique_ptr<InnerQuery> bind_inner_query(Command& command, const ast::Statement& statement,
                                             QueryAuthor author = QueryAuthor::kUser);

// For a command that itself reads or writes the rows of `table`, or with kNoOid, of none in
// particular.
class CommandFrame {
 public:
  CommandFrame(Command& command, Oid table, Snapshot::Age age = Snapshot::Age::kByIsolation);

  const Snapshot& snapshot() const { return frame_.snapshot(); }
  const ExecutionContext& context() const { return frame_.context(); }

 private:
  const RelationLock table_;
  const StatementFrame frame_;
};

// Binds an expression that a command has spelled out. Its errors carry no position, since the
// client never sent the text.
ExprPtr bind_generated_text(Command& command, const std::string& text, ExprUse use,
                            const ExprScope& scope);

}  // namespace sw
