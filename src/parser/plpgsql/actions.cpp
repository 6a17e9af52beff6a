// The statements that hold no others, but for those of cursors. Each stops before its semicolon.
#include <algorithm>

#include <absl/strings/ascii.h>

#include "parser/ast/statement.h"
#include "parser/plpgsql/body_parser.h"
#include "parser/plpgsql/conditions.h"
#include "parser/statement_end.h"

namespace sw::plpgsql {
namespace {

struct ErrorItemNames {
  ErrorItem item;
  // Either is empty where the statement lacks the item.
  std::string_view in_raise;
  std::string_view in_diagnostics;
};

constexpr ErrorItemNames kErrorItemNames[] = {
    {ErrorItem::kState, "errcode", "returned_sqlstate"},
    {ErrorItem::kMessage, "message", "message_text"},
    {ErrorItem::kDetail, "detail", "pg_exception_detail"},
    {ErrorItem::kHint, "hint", "pg_exception_hint"},
    {ErrorItem::kColumn, "column", "column_name"},
    {ErrorItem::kConstraint, "constraint", "constraint_name"},
    {ErrorItem::kDataType, "datatype", "pg_datatype_name"},
    {ErrorItem::kTable, "table", "table_name"},
    {ErrorItem::kSchema, "schema", "schema_name"},
    {ErrorItem::kErrorContext, "", "pg_exception_context"},
    {ErrorItem::kCallContext, "", "pg_context"},
    {ErrorItem::kRowCount, "", "row_count"},
};

constexpr std::pair<std::string_view, Severity> kRaiseLevels[] = {
    {"exception", Severity::kError}, {"warning", Severity::kWarning}, {"notice", Severity::kNotice},
    {"info", Severity::kInfo},       {"log", Severity::kLog},         {"debug", Severity::kDebug},
};

std::size_t count_placeholders(std::string_view format) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < format.size(); ++i) {
    if (format.substr(i, 2) == "%%") {
      ++i;
    } else if (format[i] == '%') {
      ++count;
    }
  }
  return count;
}

// Null if the statement has been rejected, or is more than a list.
const ast::SelectCore* select_core_of(const Sql& sql) {
  const auto* select = sql.syntax->as<ast::Select>();
  return select == nullptr ? nullptr : std::get_if<ast::SelectCore>(&select->body);
}

}  // namespace

void BodyParser::action(Statement& statement) {
  const auto is = [&](std::string_view kind, auto node) {
    statement.kind = kind;
    statement.node = std::move(node);
  };
  const std::size_t name_tokens = 2 * dotted_names_ahead().size();
  if (!at_identifier() && !at("execute")) fail();

  if (at_any({":=", "=", "["}, name_tokens - 1)) {
    is("assignment", assignment());
  } else if (accept("return")) {
    return_statement(statement);
  } else if (accept("raise")) {
    is("RAISE", raise());
  } else if (accept("assert")) {
    is("ASSERT", assertion());
  } else if (accept("exit")) {
    is("EXIT", jump(/*is_exit=*/true));
  } else if (accept("continue")) {
    is("CONTINUE", jump(/*is_exit=*/false));
  } else if (accept("execute")) {
    is("EXECUTE", dynamic_statement());
  } else if (at("perform")) {
    const Extent extent = skip_until({";"}, "statement");
    const std::string_view list = text_of(extent).substr(std::string_view("perform").size());
    const Sql query = parse_sql(Sql::Kind::kStatement, fmt::format("SELECT{}", list),
                                offset_of(extent.first) + 1);
    is("PERFORM", RunSql{.query = {query}, .is_perform = true});
  } else if (at_any({"call", "do"})) {
    const std::string_view kind = at("do") ? "DO" : "CALL";
    is(kind, RunRoutine{statement_in(skip_until({";"}, "statement"))});
  } else if (accept("get")) {
    const std::string_view kind = at("stacked") ? "GET STACKED DIAGNOSTICS" : "GET DIAGNOSTICS";
    is(kind, get_diagnostics());
  } else if (accept("open")) {
    is("OPEN", open_cursor());
  } else if (accept("fetch")) {
    is("FETCH", fetch_cursor(/*is_move=*/false));
  } else if (accept("move")) {
    is("MOVE", fetch_cursor(/*is_move=*/true));
  } else if (accept("close")) {
    is("CLOSE", CloseCursor{cursor_variable()});
  } else if (at_any({"commit", "rollback"})) {
    EndTransaction end{.commits = at("commit")};
    ++next_;
    if (accept("and")) {
      end.chains = !accept("no");
      expect("chain");
    }
    is(end.commits ? "COMMIT" : "ROLLBACK", end);
  } else {
    is("SQL statement", sql_statement());
  }
}

Assign BodyParser::assignment() {
  const std::size_t first = next_;
  Assign assign{.target = target()};
  const std::size_t after_name = next_;
  if (!at_any({":=", "="})) skip_until({":=", "="});
  const std::size_t sign = next_++;
  const Extent value = skip_until({";"});
  assign.value = expression_in(value);
  assign.value.kind = Sql::Kind::kAssignment;
  assign.value.text = text_of({first, value.last});
  assign.value.offset_shift += offset_of(value.first) - offset_of(first);
  if (sign == after_name) return assign;

  // The SQL parser reads the subscripts, behind the variable in parentheses.
  const std::string part =
      fmt::format("({}){}", text_of({first, after_name}), text_of({after_name, sign}));
  const Sql path = parse_sql(Sql::Kind::kExpression, part, offset_of(first));
  const ast::SelectCore* source = select_core_of(assign.value);
  if (source == nullptr || source->targets.size() != 1 || select_core_of(path) == nullptr) {
    throw mistake("assignment source must be one value", offset_of(value.first));
  }
  const auto* steps = select_core_of(path)->targets.front().expr->as<ast::Indirection>();
  if (steps == nullptr) throw mistake("syntax error", offset_of(after_name));

  ast::Select select = *assign.value.syntax->as<ast::Select>();
  ast::ExprPtr& result = std::get<ast::SelectCore>(select.body).targets.front().expr;
  result = std::make_shared<const ast::Expr>(
      ast::Expr{ast::PartAssignment{steps->operand, steps->steps, result}});
  assign.value.syntax = std::make_shared<const ast::Statement>(ast::Statement{std::move(select)});
  return assign;
}

void BodyParser::return_statement(Statement& statement) {
  using enum Surroundings::Result;
  const auto mismatch = [&](std::string message) {
    return SqlError(SqlState::kDatatypeMismatch, std::move(message)).at(offset());
  };
  const bool is_query = at("query");
  Return result{.is_next = at("next")};
  statement.kind = is_query ? "RETURN QUERY" : result.is_next ? "RETURN NEXT" : "RETURN";
  if (is_query || result.is_next) {
    if (!surroundings_.returns_set) {
      throw mismatch(fmt::format("cannot use {} in a non-SETOF function", statement.kind));
    }
    ++next_;
  }
  if (is_query) {
    statement.node = ReturnQuery{query_until(";")};
    return;
  }

  const bool takes_value = result.is_next
                               ? surroundings_.result != kOutputs
                               : surroundings_.result == kValue && !surroundings_.returns_set;
  if (takes_value) {
    const std::vector<std::string> names = dotted_names_ahead();
    const std::optional<Program::Found> found = find_variable(names);
    if (found && found->names_used == names.size() && at(";", 2 * names.size() - 1)) {
      result.variable = found->variable;
    }
    result.value = expression_until({";"});
  } else if (!at(";")) {
    if (surroundings_.result == kProcedure) {
      throw mistake("RETURN cannot have a parameter in a procedure", offset());
    }
    if (surroundings_.returns_set && !result.is_next) {
      throw mismatch("RETURN cannot have a parameter in function returning set")
          .hint("Use RETURN NEXT or RETURN QUERY.");
    }
    throw mismatch(
        fmt::format("{} cannot have a parameter in function {}", statement.kind,
                    surroundings_.result == kVoid ? "returning void" : "with OUT parameters"));
  }
  statement.node = std::move(result);
}

Raise BodyParser::raise() {
  if (at(";")) return {.is_again = true};
  Raise result;
  const auto* level =
      std::ranges::find_if(kRaiseLevels, [&](const auto& each) { return at(each.first); });
  if (level != std::end(kRaiseLevels)) {
    result.severity = level->second;
    ++next_;
  }
  if (peek().is_string()) {
    result.format = string_constant();
    if (accept(",")) result.arguments = using_arguments({",", "using", ";"});
    const std::size_t wanted = count_placeholders(*result.format);
    if (wanted != result.arguments.size()) {
      throw mistake(fmt::format("too {} parameters specified for RAISE",
                                wanted > result.arguments.size() ? "few" : "many"),
                    -1);
    }
  } else if (accept("sqlstate")) {
    result.condition = string_constant();
    if (!state_with_code(result.condition)) {
      throw mistake("invalid SQLSTATE code", offset_of(next_ - 1));
    }
  } else if (!at("using")) {
    result.condition = identifier();
    states_named(result.condition);
  }
  if (!accept("using")) return result;
  do {
    result.options.push_back(raise_option());
  } while (accept(","));
  return result;
}

Raise::Option BodyParser::raise_option() {
  for (const auto& [item, name, unused] : kErrorItemNames) {
    if (name.empty() || !accept(name)) continue;
    if (!accept_any({"=", ":="})) fail("syntax error, expected \"=\"");
    return {item, absl::AsciiStrToUpper(std::string(name)), expression_until({",", ";"})};
  }
  fail("unrecognized RAISE statement option");
}

Assert BodyParser::assertion() {
  Assert result{expression_until({",", ";"})};
  if (accept(",")) result.message = expression_until({";"});
  return result;
}

// The INTO clause is blanked out, so that the offsets of what follows it stay right.
RunSql BodyParser::sql_statement() {
  RunSql run;
  const std::size_t first = next_;
  std::optional<Extent> into;
  for (StatementEnd end; !end.is_at(peek());) {
    if (peek().kind == Token::Kind::kEnd) fail("unexpected end of function definition");
    const bool is_own_into = at("into") && !tokens_[next_ - 1].is_any_word({"insert", "merge"}) &&
                             !tokens_[first].is_word("import");
    const std::size_t token = next_++;
    if (!is_own_into) continue;
    into_clause(run);
    into = {token, next_};
  }
  std::string text(text_of({first, next_}));
  if (into) {
    const std::size_t length = text_of(*into).size();
    text.replace(offset_of(into->first) - offset_of(first), length, length, ' ');
    absl::StripTrailingAsciiWhitespace(&text);
  }
  run.query.sql = parse_sql(Sql::Kind::kStatement, std::move(text), offset_of(first));
  return run;
}

RunSql BodyParser::dynamic_statement() {
  RunSql run{.query = {.sql = expression_until({"into", "using", ";"}), .is_dynamic = true}};
  while (!at(";")) {
    if (accept("into")) {
      into_clause(run);
    } else if (run.query.arguments.empty() && accept("using")) {
      run.query.arguments = using_arguments({",", "into", ";"});
    } else {
      fail();
    }
  }
  return run;
}

void BodyParser::into_clause(RunSql& run) {
  if (!run.into.empty()) throw mistake("INTO specified more than once", offset_of(next_ - 1));
  run.is_strict = accept("strict");
  run.into = targets();
}

GetDiagnostics BodyParser::get_diagnostics() {
  GetDiagnostics result{.is_stacked = !accept("current") && accept("stacked")};
  expect("diagnostics");
  do {
    Target assigned = target();
    if (!accept_any({"=", ":="})) fail();
    const auto* found = std::ranges::find_if(
        kErrorItemNames, [&](const ErrorItemNames& each) { return at(each.in_diagnostics); });
    if (found == std::end(kErrorItemNames)) fail("unrecognized GET DIAGNOSTICS item");
    const bool needs_error = found->item < ErrorItem::kCallContext;
    if (found->item != ErrorItem::kCallContext && needs_error != result.is_stacked) {
      throw mistake(fmt::format("diagnostics item {} is not allowed in GET {} DIAGNOSTICS",
                                absl::AsciiStrToUpper(std::string(found->in_diagnostics)),
                                result.is_stacked ? "STACKED" : "CURRENT"),
                    offset());
    }
    ++next_;
    result.items.emplace_back(std::move(assigned), found->item);
  } while (accept(","));
  return result;
}

}  // namespace sw::plpgsql
