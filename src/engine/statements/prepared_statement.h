// A parsed statement of any kind, ready to run any number of times. It belongs to one session.
//
// If it is a query, or holds one as EXPLAIN and DECLARE do, that query is bound, and is bound again
// when what it depends on has changed.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "catalog/server_activity.h"
#include "engine/statements/reusable_query.h"
#include "engine/statements/source_text.h"
#include "parser/ast/names.h"

namespace sw {

// Null for a statement that returns no rows.
using ResultColumns = std::shared_ptr<const std::vector<ResultColumn>>;

// Throws 0A000 unless rows of the second kind can go to a client that expects the first.
void check_same_columns(const ResultColumns& expected, const ResultColumns& actual);

class PreparedStatement {
 public:
  // `syntax` is null for an empty text. Throws what binding does, and 25P02.
  PreparedStatement(SessionState& session, SourceText text, ast::StatementPtr syntax,
                    const BindOptions& options);
  // For a query that another session has bound. It has yet to be revalidated.
  PreparedStatement(SourceText text, ast::StatementPtr syntax, std::shared_ptr<PlanSource> source);

  const SourceText& text() const { return text_; }
  const ast::StatementPtr& syntax() const { return syntax_; }
  // Whether it is itself a SELECT, INSERT, UPDATE, DELETE or MERGE.
  bool is_query() const { return is_query_; }
  const std::vector<const Type*>& parameter_types() const { return parameter_types_; }
  // Null if it holds none.
  const SharedQuery& query() const { return query_; }

  // Throws 25P02 if the transaction has failed and this cannot end that.
  void check_is_allowed(const SessionState& session) const;
  // Takes the query's locks, and returns whether it is still right as it was bound.
  bool revalidate(SessionState& session) const;
  // Revalidates it or binds it again. Throws 0A000 if its columns would change.
  // Requires: no literal was lifted.
  void refresh(SessionState& session);
  // Binding again keeps the types of the parameters, where parsing the text anew would infer them.
  bool was_bound_again() const { return was_bound_again_; }
  // Says that its text is this statement alone, so that the caches can serve refresh().
  void mark_whole_text() { is_whole_text_ = true; }

  ResultColumns result_columns(SessionState& session) const;

 private:
  // Binding again would read a literal such as 'now' again. This avoids it where only a setting has
  // changed, and returns whether it could.
  bool keep_literals(SessionState& session);
  SharedQuery bind_again(SessionState& session) const;

  SourceText text_;
  ast::StatementPtr syntax_;
  bool is_query_ = false;
  bool is_whole_text_ = false;
  bool was_bound_again_ = false;
  std::vector<const Type*> parameter_types_;
  SharedQuery query_;
};

using SharedStatement = std::shared_ptr<PreparedStatement>;

// Takes one statement from the caches, or else parses it. A type of zero, or one left out, is
// inferred. What it returns is valid in this statement.
SharedStatement prepare_text(SessionState& session, std::string_view text,
                             std::span<const Oid> parameter_types);

// A session's prepared statements, by name. The empty name's is replaced by the next.
class PreparedStatements {
 public:
  // Throws 42P05.
  void add(std::string_view name, SharedStatement statement);
  // Throws 26000.
  const SharedStatement& get(std::string_view name) const;
  void remove(std::string_view name);
  // These two leave out the unnamed one.
  void clear() { named_.clear(); }
  std::vector<StatementDescription> describe() const;

 private:
  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the library's name.
  };

  SharedStatement unnamed_;
  std::unordered_map<std::string, SharedStatement, NameHash, std::equal_to<>> named_;
};

}  // namespace sw
