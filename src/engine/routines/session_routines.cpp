#include "engine/routines/session_routines.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "binder/typing/polymorphism.h"
#include "catalog/entries/operator_entry.h"
#include "catalog/trigger_call.h"
#include "engine/plpgsql/compiled_program.h"
#include "engine/routines/routine_settings.h"
#include "engine/routines/sql_function.h"
#include "engine/session_state.h"
#include "engine/statements/stored_result.h"
#include "expr/fold.h"
#include "parser/ast/routine.h"
#include "storage/storage.h"
#include "types/builtin_types.h"
#include "types/composite.h"

namespace sw {
namespace {

// A function runs to its end before its first row is read, as in PostgreSQL.
class StoredFunctionRows final : public FunctionRows {
 public:
  explicit StoredFunctionRows(SessionState& session)
      : rows_(1, session.database.storage().temp_space(),
              session.settings.values().work_mem_bytes) {}

  RowSink& sink() { return rows_; }

  bool next(std::span<Value> row, EvalContext& /*context*/) override {
    if (next_ == rows_.size()) return false;
    row.front() = rows_.row(next_++).front();
    return true;
  }

 private:
  StoredResult rows_;
  std::uint64_t next_ = 0;
};

SqlError vanished_routine(Oid oid) {
  return {SqlState::kUndefinedFunction, fmt::format("function with OID {} does not exist", oid)};
}

// A call that needs no choice among overloads.
ExprPtr call_of(Oid oid, std::vector<ExprPtr> arguments, CatalogSession& catalog) {
  const Function* function = catalog.find_routine(oid);
  if (function == nullptr) throw vanished_routine(oid);
  std::vector<const Type*> types;
  for (const ExprPtr& argument : arguments) types.push_back(argument->type.type);
  const std::optional<PolymorphicTypes> actual = PolymorphicTypes::deduce(*function, types);
  if (!actual) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("the polymorphic arguments of {} do not agree", function->name));
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Type& declared = parameter_type(*function, i);
    if (declared.oid() == type_oid::kAny) continue;
    arguments[i] = make_cast(arguments[i], {&actual->resolve(declared)}, false);
  }
  return make_expr(CallNode{function}, {&actual->resolve(*function->result)}, std::move(arguments));
}

AggregateSteps compile_aggregate(const RoutineEntry& routine, std::span<const Type* const> types,
                                 SessionState& session) {
  const AggregateDefinition::Method& method = routine.aggregate->plain;
  const ColumnType state{
      &PolymorphicTypes::deduce(*routine.function, types).value().resolve(*method.state.type)};
  std::vector<ExprPtr> inputs{make_column(state, 0)};
  std::vector<ExprPtr> final_inputs = inputs;
  for (const Type* type : types) {
    inputs.push_back(make_column({type}, static_cast<ColumnId>(inputs.size())));
    if (method.finish_takes_arguments) final_inputs.push_back(make_constant({type}, Value()));
  }
  const ExprPtr transition = call_of(method.transition, std::move(inputs), session.catalog);
  const RoutinePtr users = session.catalog.snapshot()->find<RoutineEntry>(method.transition);
  AggregateSteps steps{.transition = CompiledExpr(transition),
                       .is_strict = users ? users->is_strict : function_of(*transition)->is_strict};
  if (method.finish != kNoOid) {
    steps.finish.emplace(call_of(method.finish, std::move(final_inputs), session.catalog));
  }
  if (method.initial_state) {
    Arena arena;
    steps.initial_state =
        OwnedValue(state.type->parse_text(*method.initial_state, session.format_context(), arena));
  }
  return steps;
}

}  // namespace

// The reference lasts until the next call of this, which running a routine may make.
SessionRoutines::Known& SessionRoutines::find(Oid oid) {
  const CatalogSnapshot& catalog = *session_.catalog.latest();
  if (known_.size() > sweep_at_) [[unlikely]] {
    std::erase_if(known_, [&](const auto& each) { return catalog.find(each.first) == nullptr; });
    sweep_at_ = 2 * known_.size() + 8;
  }
  Known& known = known_[oid];
  if (known.version != catalog.version()) [[unlikely]] {
    refresh(known, oid);
  }
  return known;
}

void SessionRoutines::refresh(Known& known, Oid oid) {
  const CatalogSnapshot& catalog = *session_.catalog.snapshot();
  const OperatorEntryPtr op = catalog.find<OperatorEntry>(oid);
  const Oid target = op == nullptr ? oid : op->routine;
  RoutinePtr routine = catalog.find<RoutineEntry>(target);
  known.built_in = routine == nullptr ? session_.catalog.find_routine(target) : nullptr;
  if (routine == nullptr && known.built_in == nullptr) throw vanished_routine(oid);

  // An aggregate's steps know whether its function is strict, which may have changed.
  std::erase_if(known.variants, [&](const Variant& variant) {
    return routine != known.routine || variant.callee == nullptr || !variant.callee->suits(catalog);
  });
  known.routine = std::move(routine);
  known.version = catalog.version();
  known.permitted_role = kNoOid;
}

std::shared_ptr<Callee> SessionRoutines::callee_for(Known& known, const Call& call) {
  const RoutinePtr& routine = known.routine;
  const TriggerCall* trigger =
      routine->result.type->oid() == type_oid::kTrigger ? call.context.trigger : nullptr;
  Variant wanted;
  if (trigger != nullptr) {
    wanted.trigger = trigger->trigger;
    wanted.relation = trigger->relation->oid;
  }
  const auto type_of = [](const ExprPtr& argument) { return argument->type.type; };
  for (const Variant& variant : known.variants) {
    if (variant.trigger == wanted.trigger && variant.relation == wanted.relation &&
        std::ranges::equal(variant.types, call.expr.args, {}, {}, type_of)) {
      return variant.callee;
    }
  }

  if (trigger == nullptr && routine->result.type->category() == TypeCategory::kPseudo &&
      routine->result.type->name().ends_with("trigger")) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "trigger functions can only be called as triggers");
  }
  for (const ExprPtr& argument : call.expr.args) wanted.types.push_back(type_of(argument));
  const CallTypes types(*routine, wanted.types);
  wanted.callee =
      routine->language == RoutineEntry::Language::kSql
          ? compile_sql_function(session_, routine, types)
          : std::make_shared<plpgsql::CompiledProgram>(session_, routine, types, trigger);
  return known.variants.emplace_back(std::move(wanted)).callee;
}

Value SessionRoutines::invoke(const Call& call, const Invocation& invocation) {
  check_stack_depth();
  Known& known = find(function_of(call.expr)->oid);
  const bool is_strict = known.routine ? known.routine->is_strict : known.built_in->is_strict;
  if (is_strict && std::ranges::any_of(call.args, &Value::is_null)) return {};
  if (known.built_in != nullptr) return known.built_in->scalar(call);

  // A trigger's function was checked when the trigger was made.
  const Oid role = session_.catalog.current_role();
  if (known.permitted_role != role && call.context.trigger == nullptr) {
    session_.catalog.require_any(*known.routine, privilege::kExecute);
    known.permitted_role = role;
  }
  const TriggerCall* const outer_trigger = std::exchange(trigger_, call.context.trigger);
  const ScopeExit leave_trigger([&] { trigger_ = outer_trigger; });
  if (!known.routine->is_security_definer && known.routine->settings.empty()) {
    return callee_for(known, call)->run(invocation);
  }

  // The end of the transaction would undo these, with the routine still running.
  RoutineSettings settings(session_, known.routine);
  const Value result =
      callee_for(known, call)->run({invocation.arguments, invocation.context, invocation.rows});
  settings.leave();
  return result;
}

Value SessionRoutines::call(const Call& call) { return invoke(call, {call.args, call.context}); }

std::unique_ptr<FunctionRows> SessionRoutines::open(const Call& call) {
  auto rows = std::make_unique<StoredFunctionRows>(session_);
  invoke(call, {call.args, call.context, &rows->sink()});
  return rows;
}

std::shared_ptr<const AggregateSteps> SessionRoutines::steps_of(
    const Function& aggregate, std::span<const Type* const> types) {
  Known& known = find(aggregate.oid);
  for (const Variant& variant : known.variants) {
    if (std::ranges::equal(variant.types, types)) return variant.steps;
  }
  auto steps =
      std::make_shared<const AggregateSteps>(compile_aggregate(*known.routine, types, session_));
  known.variants.push_back({.types = {types.begin(), types.end()}, .steps = steps});
  return steps;
}

std::unique_ptr<FunctionRows> SessionRoutines::read_transition_table(bool is_new) {
  const TransitionTable* table =
      trigger_ == nullptr ? nullptr : (is_new ? trigger_->new_table : trigger_->old_table).rows;
  if (table == nullptr) throw unsupported("reading a transition table outside its trigger");
  return table->read();
}

void SessionRoutines::run_as(Oid role, FunctionRef<void()> work) {
  const auto routine = std::make_shared<RoutineEntry>();
  routine->owner = role;
  routine->is_security_definer = true;
  RoutineSettings settings(session_, routine);
  work();
  settings.leave();
}

Row SessionRoutines::call_procedure(const Expr& call, EvalContext& context,
                                    bool may_end_transaction) {
  Arena& arena = *context.arena;
  const std::span<Value> arguments = arena.allocate_array<Value>(call.args.size());
  for (std::size_t i = 0; i < arguments.size(); ++i)
    arguments[i] = evaluate_once(call.args[i], context);
  const Value result =
      invoke({arguments, call, context}, {arguments, context, nullptr, may_end_transaction});

  const std::span<Value> outputs =
      arena.allocate_array<Value>(function_of(call)->output_columns.size());
  if (outputs.empty()) return {};
  if (result.is_null()) throw SqlError(SqlState::kDataException, "procedure returned null record");
  std::ranges::transform(record_fields(result), outputs.begin(), &RecordField::value);
  return outputs;
}

void SessionRoutines::run_block(const ast::Do& block, bool may_end_transaction) {
  const auto routine = std::make_shared<RoutineEntry>();
  routine->name = "inline_code_block";
  routine->language = require_language(block.language.value_or("plpgsql"));
  if (routine->language != RoutineEntry::Language::kPlpgsql) {
    throw SqlError(
        SqlState::kFeatureNotSupported,
        fmt::format("language \"{}\" does not support inline code execution", *block.language));
  }
  routine->result = {void_type()};
  routine->source = block.source;
  routine->derive();

  Arena arena;
  EvalContext context = session_.eval_context();
  context.arena = &arena;
  plpgsql::CompiledProgram(session_, routine, CallTypes(*routine, {}), nullptr)
      .run({{}, context, nullptr, may_end_transaction});
}

void SessionRoutines::check_body(const RoutinePtr& routine) {
  if (!session_.settings.values().check_function_bodies) return;
  const RoutineSettings settings(session_, routine);
  if (routine->language == RoutineEntry::Language::kSql)
    return check_sql_function(session_, routine);
  const plpgsql::CompiledProgram compiled(session_, routine, CallTypes(*routine, {}), nullptr);
}

std::string SessionRoutines::next_portal_name() {
  std::string name;
  do {
    name = fmt::format("<unnamed portal {}>", ++portal_count_);
  } while (session_.portals.find(name) != nullptr);
  return name;
}

}  // namespace sw
