// Raising errors, catching them, and reading what they say.
#include <algorithm>

#include "engine/access/violation_redaction.h"
#include "engine/plpgsql/interpreter.h"
#include "parser/plpgsql/conditions.h"
#include "types/builtin_types.h"

namespace sw::plpgsql {
namespace {

constexpr SqlState kRaiseException = sql_state("P0001");
constexpr SqlState kAssertFailure = sql_state("P0004");
constexpr SqlState kNoActiveHandler = sql_state("0Z002");

// In the order of ErrorItem, from kMessage on.
constexpr std::string Diagnostic::* kDiagnosticTexts[] = {
    &Diagnostic::message, &Diagnostic::detail,     &Diagnostic::hint,
    &Diagnostic::column,  &Diagnostic::constraint, &Diagnostic::data_type,
    &Diagnostic::table,   &Diagnostic::schema,     &Diagnostic::context};

std::string Diagnostic::* member_for(ErrorItem item) {
  return kDiagnosticTexts[static_cast<int>(item) - static_cast<int>(ErrorItem::kMessage)];
}

bool takes_error(const Handler& handler, SqlState state) {
  const SqlState its_class{pack_sql_state(to_string(state).substr(0, 2) + "000")};
  return (handler.takes_others && state != SqlState::kQueryCanceled && state != kAssertFailure) ||
         std::ranges::any_of(handler.conditions,
                             [&](SqlState each) { return each == state || each == its_class; });
}

SqlState state_for_condition(const std::string& condition) {
  const std::optional<SqlState> coded = state_with_code(condition);
  return coded ? *coded : states_named(condition).front();
}

}  // namespace

Interpreter::Flow Interpreter::run_guarded(const Block& block) {
  const Handler* handler = nullptr;
  Diagnostic caught;
  try {
    Flow flow = Flow::kNext;
    ++subtransactions_;
    const ScopeExit leave([this] { --subtransactions_; });
    session_.block.run_subtransaction([&] { flow = run(block.body); });
    return flow;
  } catch (SqlError& error) {
    const auto found = std::ranges::find_if(
        block.handlers, [&](const Handler& each) { return takes_error(each, error.state()); });
    if (found == block.handlers.end() || session_.interrupt.is_terminated()) throw;
    handler = &*found;
    session_.routines.call_stack().add_innermost_line(error);
    withhold_unreadable_values(error, session_.catalog);
    caught = error.diagnostic();
  }
  // The cancel has been answered, and must not fail the handler too.
  if (caught.state == SqlState::kQueryCanceled) session_.interrupt.begin_statement(0);

  store_.values.set(block.state_variable, Value::from_bytes(to_string(caught.state)));
  store_.values.set(block.message_variable, Value::from_bytes(caught.message));
  const Diagnostic* const outer = std::exchange(handled_, &caught);
  const ScopeExit leave([&] { handled_ = outer; });
  return run(handler->body);
}

std::string Interpreter::format_message(const Raise& raise) {
  const std::string& format = *raise.format;
  std::string message;
  auto argument = raise.arguments.begin();
  for (std::size_t i = 0; i < format.size(); ++i) {
    if (format[i] != '%') {
      message += format[i];
    } else if (format[i + 1] == '%') {
      message += format[i++];
    } else {
      message += evaluate_text(*argument++).value_or("<NULL>");
    }
  }
  return message;
}

Interpreter::Flow Interpreter::run(const Raise& raise) {
  CallStack& stack = session_.routines.call_stack();
  if (raise.is_again) {
    if (handled_ == nullptr) {
      throw SqlError(kNoActiveHandler,
                     "RAISE without parameters cannot be used outside an exception handler");
    }
    const SqlError again(*handled_);
    stack.skip_innermost_line();
    throw SqlError(again);
  }

  std::map<ErrorItem, std::string> items;
  if (!raise.condition.empty()) items[ErrorItem::kState] = raise.condition;
  if (raise.format) items[ErrorItem::kMessage] = format_message(raise);
  for (const auto& [item, name, sql] : raise.options) {
    std::optional<std::string> text = evaluate_text(sql);
    if (!text)
      throw SqlError(SqlState::kNullValueNotAllowed, "RAISE statement option cannot be null");
    if (items.emplace(item, std::move(*text)).second) continue;
    throw SqlError(SqlState::kSyntaxError, fmt::format("RAISE option already specified: {}", name));
  }

  Diagnostic diagnostic;
  if (items.contains(ErrorItem::kState))
    diagnostic.state = state_for_condition(items[ErrorItem::kState]);
  if (diagnostic.state == SqlState::kSuccessfulCompletion && raise.severity >= Severity::kWarning) {
    diagnostic.state = raise.severity == Severity::kError ? kRaiseException : SqlState::kWarning;
  }
  items.emplace(ErrorItem::kState, to_string(diagnostic.state));
  items.emplace(ErrorItem::kMessage, items[ErrorItem::kState]);
  items.erase(ErrorItem::kState);
  for (auto& [item, text] : items) diagnostic.*member_for(item) = std::move(text);
  if (raise.severity == Severity::kError) throw SqlError(std::move(diagnostic));

  if (raise.severity == Severity::kLog) session_.database.log(raise.severity, diagnostic);
  diagnostic.context = stack.text();
  session_.notice(raise.severity, diagnostic);
  return Flow::kNext;
}

Interpreter::Flow Interpreter::run(const Assert& assertion) {
  if (session_.settings.show("plpgsql.check_asserts") == "off" || holds(assertion.condition))
    return Flow::kNext;
  const std::optional<std::string> message =
      assertion.message ? evaluate_text(*assertion.message) : std::nullopt;
  throw SqlError(kAssertFailure, message.value_or("assertion failed"));
}

Interpreter::Flow Interpreter::run(const GetDiagnostics& statement) {
  if (statement.is_stacked && handled_ == nullptr) {
    throw SqlError(kNoActiveHandler,
                   "GET STACKED DIAGNOSTICS cannot be used outside an exception handler");
  }
  const CallStack& stack = session_.routines.call_stack();
  for (const auto& [target, item] : statement.items) {
    if (item == ErrorItem::kRowCount) {
      assign(target, {Value::from_int(static_cast<std::int64_t>(row_count_)), {int8_type()}});
      continue;
    }
    std::string text = item == ErrorItem::kCallContext ? stack.text()
                       : item == ErrorItem::kState     ? to_string(handled_->state)
                                                       : handled_->*member_for(item);
    // The error has yet to pass through the callers.
    if (const std::string callers = stack.text(false);
        item == ErrorItem::kErrorContext && !callers.empty()) {
      text += "\n" + callers;
    }
    assign(target, {Value::from_bytes(text), {text_type()}});
  }
  return Flow::kNext;
}

}  // namespace sw::plpgsql
