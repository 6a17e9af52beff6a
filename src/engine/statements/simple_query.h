// Runs texts that carry their own values: the protocol's simple queries. A text whose shape is in
// the statement cache goes from the literal lifter straight to its plan.
#pragma once

#include <string_view>

#include "base/arena.h"
#include "engine/statements/prepared_statement.h"
#include "parser/literal_lifter.h"

namespace sw {

class SimpleQuery {
 public:
  explicit SimpleQuery(SessionState& session) : session_(session) {}

  void execute(std::string_view text);

 private:
  bool run_cached(std::string_view text);
  void parse_and_run(std::string_view text, bool is_lifted);
  SharedStatement prepare_and_cache(const SourceText& text, const ast::StatementPtr& syntax);
  void run(const SharedStatement& statement, bool is_last);
  Row lifted_arguments(const ReusableQuery& query);

  SessionState& session_;
  LiteralLifter lifter_;
  Arena arguments_;
};

}  // namespace sw
