// EXPLAIN: reads its options, and finds the query to explain.
#include <algorithm>
#include <array>
#include <optional>

#include "base/clock.h"
#include "engine/control/control_statements.h"
#include "engine/session_state.h"
#include "engine/settings/setting_text.h"
#include "executor/explain.h"
#include "parser/ast/statement.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

bool is_json_format(const ast::Option& option) {
  const std::string format = lower_case(option.as_string());
  if (format == "text" || format == "json") return format == "json";
  if (format == "xml" || format == "yaml") {
    throw unsupported(fmt::format("EXPLAIN format \"{}\"", format)).at(option.offset);
  }
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format(R"(unrecognized value for EXPLAIN option "format": "{}")", format))
      .at(option.offset);
}

void refuse_unimplemented_explain_option(const ast::Option& option) {
  const std::string& name = option.name;
  constexpr std::string_view kLacking[] = {"generic_plan", "memory", "serialize", "wal"};
  if (std::ranges::count(kLacking, name) == 0) {
    throw SqlError(SqlState::kSyntaxError, fmt::format("unrecognized EXPLAIN option \"{}\"", name))
        .at(option.offset);
  }
  if (name == "serialize" || option.as_bool()) {
    throw unsupported(fmt::format("EXPLAIN option \"{}\"", name)).at(option.offset);
  }
}

ExplainOptions read_explain_options(const ast::OptionList& list) {
  ExplainOptions options;
  bool asks_for_timing = false;
  std::optional<bool> summary;
  for (const ast::Option& option : list) {
    if (option.name == "analyze") {
      options.analyze = option.as_bool();
    } else if (option.name == "buffers") {
      options.buffers = option.as_bool();
    } else if (option.name == "costs") {
      options.costs = option.as_bool();
    } else if (option.name == "timing") {
      options.timing = asks_for_timing = option.as_bool();
    } else if (option.name == "summary") {
      summary = option.as_bool();
    } else if (option.name == "verbose") {
      options.verbose = option.as_bool();
    } else if (option.name == "settings") {
      options.settings = option.as_bool();
    } else if (option.name == "format") {
      options.is_json = is_json_format(option);
    } else {
      refuse_unimplemented_explain_option(option);
    }
  }
  if (asks_for_timing && !options.analyze) {
    throw SqlError(SqlState::kInvalidParameterValue, "EXPLAIN option TIMING requires ANALYZE");
  }
  options.summary = summary.value_or(options.analyze);
  return options;
}

}  // namespace

ResultColumns describe_control(const ast::Explain& request, SessionState& /*session*/) {
  const Type* type = read_explain_options(request.options).is_json
                         ? find_builtin_type(type_oid::kJson)
                         : text_type();
  return std::make_shared<const std::vector<ResultColumn>>(
      1, ResultColumn{.name = "QUERY PLAN", .type = {type}});
}

std::string run_control(const ast::Explain& request, const UtilityCall& call) {
  SessionState& session = call.session;
  ExplainOptions options = read_explain_options(request.options);

  Arena arena;
  ExecuteTarget target{call.statement->query(), call.arguments};
  if (const auto* execute = request.statement->as<ast::Execute>()) {
    target = resolve_execute(*execute, session, arena);
  }
  if (target.query == nullptr) throw unsupported("EXPLAIN of this kind of statement");
  if (options.analyze) check_may_run(session, *target.query);

  const StatementFrame frame(session.runner.frames(),
                             {target.query->bound().locks, target.arguments});
  const std::int64_t start_us = monotonic_us();
  const RecordedPlanPtr plan = target.query->plan_for(session, frame.snapshot(), target.arguments);
  options.planning_time_us = monotonic_us() - start_us;

  for (const std::string& line :
       explain(plan->compiled, frame.context(), options, session.settings.values())) {
    call.rows.add_row(std::array{Value::from_bytes(line)});
  }
  return "EXPLAIN";
}

}  // namespace sw
