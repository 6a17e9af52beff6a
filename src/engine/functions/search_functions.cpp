// The functions of text search that run a query, or serve as triggers.
#include <map>

#include "catalog/trigger_call.h"
#include "engine/functions/session_functions.h"
#include "engine/session_state.h"
#include "executor/row_sink.h"
#include "expr/function_registry.h"
#include "expr/functions/listed_rows.h"
#include "expr/text_search/analyzer.h"
#include "expr/text_search/query_rewriter.h"
#include "parser/ast/statement.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

// Runs the query that is the text of an argument. It must give `count` columns of one type.
void for_each_search_row(const Call& call, std::size_t argument, std::size_t count, Oid type,
                         const char* otherwise, FunctionRef<void(Row)> visit) {
  struct Visitor final : RowSink {
    explicit Visitor(FunctionRef<void(Row)> each) : visit_row(each) {}
    void add_row(Row row) override { visit_row(row); }
    FunctionRef<void(Row)> visit_row;
  };

  SessionState& session = SessionServices::session_of(call);
  const SharedStatement statement = prepare_text(session, call.bytes(argument), {});
  const ResultColumns columns =
      statement->is_query() ? statement->result_columns(session) : nullptr;
  const auto fits = [&](const ResultColumn& column) { return column.type.type->oid() == type; };
  if (columns == nullptr || columns->size() != count || !std::ranges::all_of(*columns, fits)) {
    throw SqlError(SqlState::kInvalidParameterValue, otherwise);
  }
  if (!statement->parameter_types().empty()) {
    throw SqlError(sql_state("42P02"), "there is no parameter $1");
  }
  if (!statement->syntax()->as<ast::Select>()) throw unsupported("changing rows in this query");
  Visitor visitor(visit);
  session.runner.run(statement, {}, visitor);
}

std::vector<Value> list_word_statistics(const Call& call, Arena& arena) {
  fts::QueryNode filter;
  for (const char letter : call.args.size() > 1 ? call.bytes(1) : "") {
    const int weight = fts::weight_named(letter);
    if (weight >= 0) filter.weights |= static_cast<std::uint8_t>(1 << weight);
  }
  struct Tally {
    std::int64_t documents = 0;
    std::int64_t occurrences = 0;
  };
  std::map<Bytes, Tally, std::greater<>> tallies;
  const auto count = [&](Row row) {
    if (row[0].is_null()) return;
    for (const fts::VectorEntry entry : fts::VectorView(row[0]).entries()) {
      std::int64_t found = entry.position_count() == 0 && filter.weights == 0 ? 1 : 0;
      for (const fts::Position at : entry.positions()) found += filter.accepts_weight(at.weight());
      if (found == 0) continue;
      Tally& tally =
          tallies[tallies.contains(entry.lexeme) ? entry.lexeme : arena.copy(entry.lexeme)];
      ++tally.documents;
      tally.occurrences += found;
    }
  };
  for_each_search_row(call, 0, 1, type_oid::kTsvector,
                      "ts_stat query must return one tsvector column", count);
  std::vector<Value> rows;
  for (const auto& [word, tally] : tallies) {
    rows.insert(rows.end(), {Value::from_bytes(word), Value::from_int(tally.documents),
                             Value::from_int(tally.occurrences)});
  }
  return rows;
}

Value rewrite_by_rules(const Call& call) {
  Arena arena;
  const auto tree_of = [&](Value query) { return fts::read_query(query.copy_to(arena), arena); };
  if (tree_of(call[0]) == nullptr) return call[0];
  fts::TsqueryRewriter rewriter(tree_of(call[0]), call.context.interrupt);
  const auto apply = [&](Row rule) {
    if (rule[0].is_null() || rule[1].is_null()) return;
    if (const fts::QueryTree target = tree_of(rule[0])) rewriter.replace(target, tree_of(rule[1]));
  };
  for_each_search_row(call, 1, 2, type_oid::kTsquery,
                      "ts_rewrite query must return two tsquery columns", apply);
  rewriter.normalize();
  return fts::make_query(rewriter.result(arena), call.arena());
}

// Text stands for any type that is stored as text is.
ColumnNo require_trigger_column(const TriggerCall& trigger, const std::string& name, Oid type) {
  const std::optional<ColumnNo> number = trigger.relation->find_column(name);
  if (!number) {
    throw SqlError(SqlState::kUndefinedColumn, fmt::format("column \"{}\" does not exist", name));
  }
  const Oid actual = trigger.relation->columns[*number].type.type->oid();
  if (actual == type || (type == type_oid::kText && actual == type_oid::kVarchar)) return *number;
  throw SqlError(SqlState::kDatatypeMismatch, fmt::format("column \"{}\" is not of {} type", name,
                                                          find_builtin_type(type)->name()));
}

Oid configuration_by_name(const Call& call, const TriggerCall& trigger) {
  const std::string& name = trigger.arguments[1];
  if (name.find('.') == std::string::npos) {
    throw SqlError(
        SqlState::kInvalidParameterValue,
        fmt::format("text search configuration name \"{}\" must be schema-qualified", name));
  }
  return SessionServices::session_of(call).names.find_object(type_oid::kRegconfig, name);
}

Oid configuration_by_column(const Call& /*call*/, const TriggerCall& trigger) {
  const std::string& name = trigger.arguments[1];
  const Value value = trigger.new_row[require_trigger_column(trigger, name, type_oid::kRegconfig)];
  if (!value.is_null()) return static_cast<Oid>(value.as_int());
  throw SqlError(SqlState::kNullValueNotAllowed,
                 fmt::format("configuration column \"{}\" must not be null", name));
}

// The trigger's arguments are the vector's column, the configuration, and the columns of text.
template <auto kConfigurationOf>
Value update_vector_column(const Call& call) {
  const TriggerCall* const trigger = call.context.trigger;
  if (trigger == nullptr || trigger->timing != TriggerCall::Timing::kBefore ||
      trigger->new_row.empty() || trigger->arguments.size() < 3) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   "this function must be fired for each row BEFORE INSERT or UPDATE, with a "
                   "tsvector column, a configuration and columns of text");
  }
  const ColumnNo target =
      require_trigger_column(*trigger, trigger->arguments[0], type_oid::kTsvector);
  fts::DocumentBuilder document(kConfigurationOf(call, *trigger), call.context);
  for (const std::string& name : trigger->arguments.subspan(2)) {
    const Value text = trigger->new_row[require_trigger_column(*trigger, name, type_oid::kText)];
    if (!text.is_null()) document.add(text.as_bytes());
  }
  std::ranges::copy(trigger->new_row, trigger->returned.begin());
  trigger->returned[target] = document.finish(call.arena());
  return Value::from_bool(true);
}

}  // namespace

void register_search_functions(FunctionRegistry& registry) {
  for (const std::string parameters : {"text", "text, text"}) {
    registry
        .add_set_returning("ts_stat(" + parameters + ") -> word text, ndoc int4, nentry int4",
                           listed_rows<list_word_statistics>)
        .make_volatile();
  }
  registry.add("ts_rewrite(tsquery, text) -> tsquery", rewrite_by_rules).make_volatile();
  registry.add("tsvector_update_trigger() -> trigger", update_vector_column<configuration_by_name>)
      .make_volatile()
      .non_strict();
  registry
      .add("tsvector_update_trigger_column() -> trigger",
           update_vector_column<configuration_by_column>)
      .make_volatile()
      .non_strict();
}

}  // namespace sw
