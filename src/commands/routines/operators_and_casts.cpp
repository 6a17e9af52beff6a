// CREATE OPERATOR and CREATE CAST.
#include <algorithm>

#include <fmt/format.h>

#include "catalog/user_types.h"
#include "commands/routines/definition_items.h"
#include "commands/routines/routine_lookup.h"
#include "commands/routines/routine_signature.h"
#include "commands/statements.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

// Gives the operator the function that takes exactly its operands.
void implement_operator(Command& command, const ast::QualifiedName& name, OperatorEntry& op) {
  for (const Function* function :
       command.catalog().find_routines(command.resolve(name).schema, name.name)) {
    const RoutinePtr routine = command.catalog().snapshot()->find<RoutineEntry>(function->oid);
    if (routine != nullptr
            ? routine->input_types() != op.operands ||
                  routine->form != RoutineEntry::Form::kFunction
            : !std::ranges::equal(function->parameters, op.operands, {}, {}, &ColumnType::type)) {
      continue;
    }
    if (function->kind != Function::Kind::kScalar)
      throw unsupported("an operator that returns a set");
    if (routine != nullptr) command.catalog().require_any(*routine, privilege::kExecute);
    op.routine = function->oid;
    op.result = routine != nullptr ? routine->result : ColumnType{function->result};
    op.volatility = function->volatility;
    return;
  }
  throw SqlError(SqlState::kUndefinedFunction,
                 fmt::format("function {}{} does not exist", name.name, op.signature()));
}

void take_planner_hints(const DefinitionItems& items, OperatorEntry& op) {
  op.commutator = items.text("commutator").value_or("");
  op.negator = items.text("negator").value_or("");
  op.hashes = items.flag("hashes");
  op.merges = items.flag("merges");
  const bool joins = items.text("join") || op.hashes || op.merges;
  if (op.operands.size() != 2 && (joins || !op.commutator.empty())) {
    throw invalid_routine("only binary operators can have commutators, or serve joins");
  }
  if (op.result.type != bool_type() && (joins || !op.negator.empty() || items.text("restrict"))) {
    throw invalid_routine("only boolean operators can have negators, or serve conditions");
  }
}

bool owns_type(Command& command, const Type& type) {
  const CatalogSnapshotPtr catalog = command.latest();
  const Oid defined = defining_object_of(&type);
  const ObjectPtr entry =
      catalog->find(defined) ? catalog->find(defined) : catalog->holder_of(defined);
  return entry == nullptr ? command.catalog().is_superuser()
                          : command.catalog().authority().owns(*entry);
}

// The conversions that every type has to and from strings may be replaced.
bool has_declared_cast(const Type& source, const Type& target) {
  if (!find_cast(source, target)) return false;
  const ExprPtr cast = make_cast(make_expr(PlaceholderNode(), {&source}), {&target}, true);
  const auto* node = cast->as<CastNode>();
  return node == nullptr || node->method == CastNode::Method::kRelabel;
}

bool is_relabelled_as(const Type& from, const Type& to) {
  return &from == &to ||
         (from.key_family() == type_oid::kText && to.key_family() == type_oid::kText);
}

Oid require_cast_function(Command& command, const ast::QualifiedName& name, const CastEntry& cast) {
  const Function& function = require_function(command, name);
  const std::vector<const Type*>& parameters = function.parameters;
  const UserFunction* users = as_user_function(&function);
  std::string_view problem;
  if (parameters.empty() || parameters.size() > 3) {
    problem = "cast function must take one to three arguments";
  } else if (!is_relabelled_as(*cast.source, *parameters[0])) {
    problem = "argument of cast function must match or be binary-coercible from source data type";
  } else if (parameters.size() > 1 && parameters[1] != int4_type()) {
    problem = "second argument of cast function must be type integer";
  } else if (parameters.size() > 2 && parameters[2] != bool_type()) {
    problem = "third argument of cast function must be type boolean";
  } else if (!is_relabelled_as(*function.result, *cast.target)) {
    problem =
        "return data type of cast function must match or be binary-coercible to target data type";
  } else if (function.kind != Function::Kind::kScalar || (users && users->is_procedure)) {
    problem = "cast function must be a normal function that returns no set";
  }
  if (problem.empty()) return function.oid;
  throw SqlError(SqlState::kInvalidObjectDefinition, std::string(problem));
}

}  // namespace

std::string execute(const ast::CreateOperator& statement, Command& command) {
  const DefinitionItems items(command, statement.items, "operator",
                              {"function", "procedure", "leftarg", "rightarg", "commutator",
                               "negator", "restrict", "join", "hashes", "merges"});
  auto op = std::make_shared<OperatorEntry>();
  place_callable(command, *op, statement.name);
  const auto function = items.name("function") ? items.name("function") : items.name("procedure");
  if (!function) throw invalid_routine("operator function must be specified");
  for (const std::string_view side : {"leftarg", "rightarg"}) {
    if (const std::optional<ColumnType> type = items.type(side)) op->operands.push_back(*type);
  }
  if (!items.text("rightarg"))
    throw invalid_routine("operator right argument type must be specified");
  implement_operator(command, *function, *op);
  take_planner_hints(items, *op);
  if (claim_signature(command, *op) != nullptr) {
    throw SqlError(SqlState::kDuplicateFunction,
                   fmt::format("operator {} already exists", op->name));
  }
  op->oid = command.allocate_oid();
  op->derive();
  command.catalog().put(op);
  return "CREATE OPERATOR";
}

std::string execute(const ast::CreateCast& statement, Command& command) {
  const ColumnType source = resolve_routine_type(command, {statement.source});
  const ColumnType target = resolve_routine_type(command, {statement.target});
  if (source.domain != nullptr || target.domain != nullptr) throw unsupported("a cast of a domain");
  for (const Type* type : {source.type, target.type}) {
    if (type->category() != TypeCategory::kPseudo) continue;
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("data type {} is a pseudo-type", type->display_name()));
  }
  if (!owns_type(command, *source.type) && !owns_type(command, *target.type)) {
    throw SqlError(SqlState::kInsufficientPrivilege,
                   fmt::format("must be owner of type {} or type {}", display_name(source),
                               display_name(target)));
  }
  if (source == target) {
    throw SqlError(SqlState::kInvalidObjectDefinition,
                   "source data type and target data type are the same");
  }
  if (!statement.function && !statement.is_by_text) throw unsupported("a cast WITHOUT FUNCTION");

  auto cast = std::make_shared<CastEntry>();
  cast->database = cast->parent = command.catalog().database();
  cast->owner = command.catalog().current_role();
  cast->source = source.type;
  cast->target = target.type;
  // The two enums are in the same order.
  cast->context = static_cast<CastContext>(statement.context);
  if (statement.function)
    cast->routine = require_cast_function(command, *statement.function, *cast);
  if (has_declared_cast(*source.type, *target.type) || claim_signature(command, *cast) != nullptr) {
    throw SqlError(SqlState::kDuplicateObject,
                   fmt::format("cast from type {} to type {} already exists", display_name(source),
                               display_name(target)));
  }
  cast->oid = command.allocate_oid();
  command.catalog().put(cast);
  return "CREATE CAST";
}

}  // namespace sw
