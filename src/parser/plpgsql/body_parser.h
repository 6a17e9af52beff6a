// The state of one parse of a PL/pgSQL body, and its rules.
//
// Most of its keywords are not reserved, and it does not know the grammar of SQL. It finds where an
// expression or a statement ends, and hands that text to the SQL parser.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parser/lexer.h"
#include "parser/plpgsql/parse.h"

namespace sw::plpgsql {

class BodyParser {
 public:
  BodyParser(std::string_view body, const Surroundings& surroundings);

  Program parse() &&;

 private:
  // Keywords in lower case, or symbols.
  using Words = std::initializer_list<std::string_view>;

  // A block or a loop that has begun and not ended.
  struct Enclosing {
    std::string label;
    JumpId id = 0;
    bool is_loop = false;
  };
  // A run of tokens, from `first` up to but without `last`.
  struct Extent {
    std::size_t first = 0;
    std::size_t last = 0;
  };

  // body_parser.cpp: tokens, names and embedded SQL.
  const Token& peek(std::size_t ahead = 0) const;
  int offset_of(std::size_t token) const;
  int offset() const { return offset_of(next_); }
  int line();
  bool at(std::string_view word, std::size_t ahead = 0) const;
  bool at_any(Words words, std::size_t ahead = 0) const;
  bool accept(std::string_view word);
  bool accept_any(Words words);
  void expect(std::string_view word);
  bool at_identifier(std::size_t ahead = 0) const;
  std::string identifier();
  std::string string_constant();
  [[noreturn]] void fail(std::string_view problem = "syntax error") const;
  SqlError mistake(std::string message, int at) const;

  void add_name(std::string text, std::optional<VariableId> variable);
  VariableId add_variable(Variable variable, bool has_fields = false);
  VariableId add_builtin_variable(std::string name, std::string_view type);
  // The names of `a.b.c`, which it does not pass over.
  std::vector<std::string> dotted_names_ahead() const;
  std::optional<Program::Found> find_variable(std::span<const std::string> names) const;
  // Reads a variable and perhaps a field.
  Target target();
  std::vector<Target> targets();

  // Passes over tokens until one of `ends` stands outside all brackets.
  Extent skip_until(Words ends, std::string_view noun = "expression");
  std::string_view text_of(Extent extent) const;
  // `prefix` and `suffix` complete the text. `at` is where it starts in the body.
  Sql parse_sql(Sql::Kind kind, std::string text, int at, std::string_view prefix = "",
                std::string_view suffix = "");
  Sql expression_in(Extent extent);
  Sql expression_until(Words ends) { return expression_in(skip_until(ends)); }
  Sql statement_in(Extent extent);
  // A query, or EXECUTE with its arguments.
  QuerySource query_until(std::string_view end);
  std::vector<Sql> using_arguments(Words ends);

  // declarations.cpp
  void compiler_options();
  void declaration(Block& block, ScopeId block_start);
  std::string new_name(ScopeId block_start);
  DeclaredType declared_type();
  bool may_have_fields(const DeclaredType& type) const;
  void cursor_declaration(Variable& cursor);

  // control_flow.cpp
  Statement statement();
  Body body_until(Words ends);
  std::string optional_label();
  void end_label(const std::string& label);
  Block block(const std::string& label);
  Handler handler();
  Choice if_statement();
  Choice case_statement();
  Loop loop(const std::string& label, std::string_view& kind);
  void for_range(Loop& loop, std::string_view& kind);
  OverArray foreach_range();
  Jump jump(bool is_exit);

  // actions.cpp
  void action(Statement& statement);
  Assign assignment();
  void return_statement(Statement& statement);
  Raise raise();
  Raise::Option raise_option();
  Assert assertion();
  RunSql sql_statement();
  RunSql dynamic_statement();
  void into_clause(RunSql& run);
  GetDiagnostics get_diagnostics();

  // cursor_statements.cpp
  VariableId cursor_variable();
  std::vector<Sql> cursor_arguments(VariableId cursor);
  OpenCursor open_cursor();
  FetchCursor fetch_cursor(bool is_move);
  void fetch_direction(FetchCursor& fetch);

  const std::string_view body_;
  const Surroundings& surroundings_;
  // The last is the end.
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  // Lines have been counted up to this offset.
  int counted_offset_ = 0;
  int counted_lines_ = 1;

  Program program_;
  // By variable. True also where only the catalog could tell.
  std::vector<bool> has_fields_;
  ScopeId scope_ = -1;
  std::vector<Enclosing> enclosing_;
  JumpId next_jump_id_ = 0;
  int depth_ = 0;
};

}  // namespace sw::plpgsql
