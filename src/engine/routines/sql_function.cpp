#include "engine/routines/sql_function.h"

#include <algorithm>

#include "engine/routines/inner_statements.h"
#include "engine/session_state.h"
#include "parser/ast/statement.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

class SqlFunction final : public Callee {
 public:
  SqlFunction(SessionState& session, RoutinePtr routine, const CallTypes& types)
      : session_(session), routine_(std::move(routine)), types_(types), names_(*routine_, types_) {
    statements_ = in_body(std::nullopt, [&] { return statements_of(*routine_); });
    bindings_.resize(statements_.size());
    if (statements_.empty() && has_result()) {
      in_body(std::nullopt,
              [&] { bind_sql_result(*routine_, types_, nullptr, session.bind_context()); });
    }
  }

  Value run(const Invocation& invocation) override {
    InnerStatements inner(session_, *routine_, invocation.context);
    SinkOf discard([](Row /*row*/) {});
    Value result;
    for (std::size_t i = 0; i < statements_.size(); ++i) {
      in_body(i, [&] {
        const std::shared_ptr<const Binding> binding = binding_of(i);
        if (binding->result) {
          result = run_last(*binding, inner, invocation);
        } else {
          inner.run(binding->statement, invocation.arguments, discard);
        }
      });
    }
    return result;
  }

  void check() {
    const auto is_open = [](ColumnType type) { return is_polymorphic(*type.type); };
    if (std::ranges::any_of(types_.parameters, is_open)) return;
    for (std::size_t i = 0; i < statements_.size() && is_bindable(*statements_[i].syntax); ++i) {
      in_body(std::nullopt, [&] { binding_of(i); });
    }
    if (statements_.empty() || !has_result() || is_bindable(*statements_.back().syntax)) return;
    in_body(std::nullopt, [&] { binding_of(statements_.size() - 1); });
  }

 private:
  struct Binding {
    SharedStatement statement;
    // For the last statement, unless the function returns void: from its row to the result.
    std::optional<CompiledExpr> result;
  };

  bool has_result() const { return types_.result.type != void_type(); }

  template <typename Work>
  std::invoke_result_t<Work> in_body(std::optional<std::size_t> statement, const Work& work) {
    const auto describe = [&] {
      return fmt::format("SQL function \"{}\"{}", routine_->name,
                         statement ? fmt::format(" statement {}", *statement + 1) : "");
    };
    return session_.routines.call_stack().under(describe, [&] {
      try {
        return work();
      } catch (SqlError& error) {
        error.within(routine_->source);
        throw;
      }
    });
  }

  // A call within the statement may bind it again, so whoever runs it keeps its own pointer.
  std::shared_ptr<const Binding> binding_of(std::size_t index) {
    if (bindings_[index] && bindings_[index]->statement->revalidate(session_))
      return bindings_[index];
    const auto& [text, syntax, outline] = statements_[index];
    Binding binding{std::make_shared<PreparedStatement>(
        session_, text ? text : std::make_shared<const std::string>(), syntax,
        BindOptions{.outline_of = outline.get(), .variables = &names_})};
    if (index + 1 == statements_.size() && has_result()) {
      const ResultColumns columns =
          binding.statement->is_query() ? binding.statement->result_columns(session_) : nullptr;
      binding.result.emplace(
          bind_sql_result(*routine_, types_, columns.get(), session_.bind_context()));
    }
    return bindings_[index] = std::make_shared<const Binding>(std::move(binding));
  }

  Value run_last(const Binding& binding, InnerStatements& inner, const Invocation& invocation) {
    Arena scratch;
    EvalContext context = invocation.context;
    context.arena = &scratch;
    Value first;
    SinkOf results([&](Row row) {
      scratch.reset();
      const Value value = binding.result->evaluate(row, context);
      if (invocation.rows != nullptr) return invocation.rows->add_row({&value, 1});
      first = value.copy_to(*invocation.context.arena);
    });
    inner.run(binding.statement, invocation.arguments, results,
              invocation.rows != nullptr ? Execution::kAllRows : 1);
    return first;
  }

  SessionState& session_;
  const RoutinePtr routine_;
  const CallTypes types_;
  ParameterNames names_;
  std::vector<BodyStatement> statements_;
  // Null until the statement first runs.
  std::vector<std::shared_ptr<const Binding>> bindings_;
};

}  // namespace

CalleePtr compile_sql_function(SessionState& session, RoutinePtr routine, const CallTypes& types) {
  return std::make_shared<SqlFunction>(session, std::move(routine), types);
}

void check_sql_function(SessionState& session, const RoutinePtr& routine) {
  SqlFunction(session, routine, CallTypes(*routine, {})).check();
}

}  // namespace sw
