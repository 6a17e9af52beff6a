#include "commands/routines/routine_lookup.h"

#include <algorithm>

#include <fmt/format.h>

#include "commands/access/ownership.h"
#include "commands/ddl/object_lookup.h"

namespace sw {
namespace {

std::string_view noun_of_signed_kind(ast::ObjectKind kind) {
  if (kind == ast::ObjectKind::kProcedure) return "procedure";
  if (kind == ast::ObjectKind::kAggregate) return "aggregate";
  return kind == ast::ObjectKind::kOperator ? "operator" : "function";
}

// The types that a statement has written, which may be those of all parameters of a procedure.
struct WrittenSignature {
  WrittenSignature(Command& command, const ast::QualifiedName& name)
      : is_given(name.signature != nullptr) {
    using enum ast::RoutineParameter::Mode;
    text = name.schema.empty() ? name.name : name.schema + "." + name.name;
    if (!is_given) return;
    std::vector<std::string> names;
    for (const ast::RoutineParameter& parameter : name.signature->parameters) {
      has_modes |= parameter.mode != kUnstated;
      if (parameter.mode == kOut) continue;
      inputs.push_back(resolve_routine_type(command, parameter.type));
      names.push_back(display_name(inputs.back()));
    }
    text += fmt::format("({})", fmt::join(names, ", "));
  }

  bool fits(const Function& function, const CatalogSnapshot& catalog) const {
    const auto entry = catalog.find<CallableEntry>(function.oid);
    if (!is_given || (entry != nullptr && entry->input_types() == inputs)) return true;
    if (entry != nullptr) return !has_modes && entry->function->declared_parameters == inputs;
    return std::ranges::equal(function.parameters, inputs, {}, {}, &ColumnType::type);
  }

  bool is_given;
  bool has_modes = false;
  std::vector<ColumnType> inputs;
  std::string text;
};

const Function& require_signed(Command& command, ast::ObjectKind kind,
                               const ast::QualifiedName& name) {
  const WrittenSignature written(command, name);
  const RelationName resolved = command.resolve(name);
  if (!name.schema.empty() && command.catalog().find_schema(name.schema) == nullptr) {
    throw command.missing_relation(name);
  }
  std::vector<const Function*> found = command.catalog().find_routines(resolved.schema, name.name);
  const CatalogSnapshot& catalog = *command.catalog().snapshot();
  std::erase_if(found, [&](const Function* function) {
    const RoutinePtr routine = catalog.find<RoutineEntry>(function->oid);
    return function->is_operator != (kind == ast::ObjectKind::kOperator) ||
           !written.fits(*function, catalog) ||
           (!written.is_given && routine != nullptr && !is_of_kind(*routine, kind));
  });
  const std::string_view noun = noun_of_signed_kind(kind);
  if (found.empty()) {
    throw SqlError(SqlState::kUndefinedFunction,
                   written.is_given
                       ? fmt::format("{} {} does not exist", noun, written.text)
                       : fmt::format("could not find a {} named \"{}\"", noun, written.text));
  }
  const auto is_hidden = [&](const Function* other) {
    return other->schema != found.front()->schema && other->parameters == found.front()->parameters;
  };
  if (std::all_of(found.begin() + 1, found.end(), is_hidden)) return *found.front();
  throw SqlError(SqlState::kAmbiguousFunction,
                 fmt::format("{} name \"{}\" is not unique", noun, name.name))
      .hint(fmt::format("Specify the argument list to select the {} unambiguously.", noun));
}

ObjectPtr require_callable(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name) {
  const Function& function = require_signed(command, kind, name);
  ObjectPtr object = command.catalog().snapshot()->find<CallableEntry>(function.oid);
  if (object == nullptr) throw unsupported(fmt::format("changing the built-in {}", function.name));
  const auto* routine = object->as<RoutineEntry>();
  if (routine == nullptr || is_of_kind(*routine, kind)) return object;
  throw SqlError(
      SqlState::kWrongObjectType,
      fmt::format("{}{} is not {} {}", routine->name, routine->signature(),
                  kind == ast::ObjectKind::kAggregate ? "an" : "a", noun_of_signed_kind(kind)));
}

ObjectPtr require_cast(Command& command, const ast::QualifiedName& name) {
  const std::vector<ColumnType> types = WrittenSignature(command, name).inputs;
  ObjectPtr cast = command.latest()->find_named(NameSpace::kCasts, command.catalog().database(),
                                                CallableEntry::key_for("", types));
  if (cast != nullptr) return cast;
  throw SqlError(SqlState::kUndefinedObject,
                 fmt::format("cast from type {} to type {} does not exist",
                             display_name(types.front()), display_name(types.back())));
}

}  // namespace

ColumnType resolve_routine_type(Command& command, const ast::RoutineType& type) {
  ColumnType resolved;
  if (type.column.empty()) {
    resolved = bind_type_name(type.type, command.binding());
  } else {
    const RelationPtr table = command.catalog().peek_relation(command.resolve(type.type.name));
    if (table == nullptr) throw command.missing_relation(type.type.name);
    resolved = table->columns[require_column(*table, type.column)].type;
    command.notice(fmt::format("type reference {}.{}%TYPE converted to {}", table->name,
                               type.column, as_declared(resolved).type->display_name()));
  }
  if (resolved.domain == nullptr) resolved.modifier = -1;
  return resolved;
}

const Function& require_function(Command& command, const ast::QualifiedName& name) {
  return require_signed(command, ast::ObjectKind::kRoutine, name);
}

ObjectPtr find_by_signature(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name,
                            bool if_exists) {
  try {
    return kind == ast::ObjectKind::kCast ? require_cast(command, name)
                                          : require_callable(command, kind, name);
  } catch (const SqlError& error) {
    // It is missing too if its schema is, or one of its types.
    const SqlState state = error.state();
    if (!if_exists ||
        (state != SqlState::kUndefinedFunction && state != SqlState::kUndefinedObject &&
         state != SqlState::kInvalidSchemaName)) {
      throw;
    }
    command.notice(fmt::format("{}, skipping", error.what()));
    return nullptr;
  }
}

bool is_of_kind(const RoutineEntry& routine, ast::ObjectKind kind) {
  using enum RoutineEntry::Form;
  if (kind == ast::ObjectKind::kFunction) return routine.form != kProcedure;
  if (kind == ast::ObjectKind::kProcedure) return routine.form == kProcedure;
  return kind != ast::ObjectKind::kAggregate || routine.form == kAggregate;
}

void place_callable(Command& command, CallableEntry& entry, const ast::QualifiedName& name) {
  const SchemaPtr schema =
      command.catalog().creation_schema(command.resolve(name).schema, Lifespan::kPermanent);
  entry.name = name.name;
  entry.parent = schema->oid;
  entry.database = schema->database;
  give_to_creator(command, entry, command.catalog().current_role());
  if (!schema->is_temporary) return;
  if (entry.kind != ObjectKind::kRoutine) throw unsupported("a temporary operator");
  static_cast<RoutineEntry&>(entry).is_temporary = true;
}

ObjectPtr claim_signature(Command& command, const CatalogObject& entry) {
  const NameSpace names = entry.object_class().names;
  // Another round means that it was dropped or renamed during the wait for its lock.
  while (!command.catalog().claim_name(names, entry.parent, entry.key())) {
    const ObjectPtr seen = command.latest()->find_named(names, entry.parent, entry.key());
    ObjectPtr locked = seen == nullptr ? nullptr : command.lock(seen->oid, kAttributeLock);
    if (locked != nullptr && locked->parent == entry.parent && locked->name == entry.name) {
      return locked;
    }
  }
  return nullptr;
}

void move_callable(Command& command, const ast::ObjectRef& object, const std::string* schema,
                   const std::string* name) {
  const ObjectPtr before = open_object(command, object.kind, object.name, kAttributeLock);
  command.update_object(before->oid, [&](CatalogObject& entry) {
    if (name != nullptr) entry.name = *name;
    if (schema != nullptr) {
      entry.parent = command.catalog().creation_schema(*schema, Lifespan::kPermanent)->oid;
      if (entry.parent == before->parent) return;
      if (command.catalog().is_temporary(entry) || command.catalog().is_temporary(*before)) {
        throw SqlError(SqlState::kFeatureNotSupported,
                       "cannot move objects into or out of temporary schemas");
      }
    }
    command.require_create_in(entry.parent);
    if (command.catalog().claim_name(entry.object_class().names, entry.parent, entry.key())) return;
    throw SqlError(SqlState::kDuplicateFunction,
                   fmt::format("{} {}{} already exists in schema \"{}\"", entry.noun(), entry.name,
                               entry.signature(), command.latest()->schema_name_of(entry)));
  });
}

}  // namespace sw
