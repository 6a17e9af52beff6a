#include "commands/ddl/enums.h"

#include <algorithm>

#include "catalog/user_types.h"
#include "commands/access/ownership.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/object_lookup.h"
#include "commands/statements.h"
#include "parser/parser.h"
#include "types/builtin_types.h"
#include "types/quoting.h"

namespace sw {
namespace {

void check_enum_label(const std::string& label) {
  if (label.size() <= kMaxNameBytes) return;
  throw SqlError(SqlState::kInvalidName, fmt::format("invalid enum label \"{}\"", label))
      .detail(fmt::format("Labels must be {} bytes or less.", kMaxNameBytes));
}

std::string label_exists_message(const std::string& label) {
  return fmt::format("enum label \"{}\" already exists", label);
}

std::size_t position_of_label(const EnumDefinition& definition, const std::string& label) {
  if (const EnumLabel* found = definition.find_name(label)) {
    return static_cast<std::size_t>(found - definition.labels.data());
  }
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format("\"{}\" is not an existing enum label", label));
}

// In PostgreSQL a table or a view is a type as well, so a dump could not be restored if one shared
// its name with a type.
void claim_enum_name(Command& command, Oid schema, const std::string& name) {
  if (command.catalog().claim_type_name(schema, name)) {
    const RelationPtr relation = command.latest()->find_relation(schema, name);
    if (relation == nullptr || !has_row_type(*relation)) return;
  }
  throw duplicate_type(name);
}

// A view is kept as text, so one that spells the old label could no longer be read.
void check_views_outlive_label(Command& command, const std::string& old_label) {
  const CatalogSnapshotPtr catalog = command.latest();
  for (const ObjectPtr& object : catalog->objects_in(command.catalog().database())) {
    const auto* view = object->as<ViewEntry>();
    if (view == nullptr || !command.catalog().may_access(*view)) continue;
    const std::string_view unquoted = std::string_view(old_label).substr(0, old_label.find('\''));
    if (view->query.find(unquoted) == std::string::npos) continue;
    const std::string query =
        fmt::format("SELECT FROM {}.{}", quote_identifier(catalog->schema_name_of(*view)),
                    quote_identifier(view->name));
    try {
      bind_statement(*parse(query).front(), command.binding());
    } catch (const SqlError& error) {
      if (error.state() != SqlState::kInvalidTextRepresentation) throw;
      throw unsupported("renaming an enum label that a view uses")
          .detail(fmt::format("{} uses \"{}\".", command.describe(*view), old_label));
    }
  }
}

void update_enum(Command& command, Oid oid, FunctionRef<void(EnumEntry&, EnumDefinition&)> change) {
  command.update<EnumEntry>(oid, [&](EnumEntry& entry) {
    auto definition = std::make_shared<EnumDefinition>(*entry.definition);
    change(entry, *definition);
    entry.definition = std::move(definition);
  });
}

void rename_enum_label(Command& command, const EnumEntry& type, const std::string& old_label,
                       const std::string& label) {
  const std::size_t position = position_of_label(*type.definition, old_label);
  if (type.definition->find_name(label) != nullptr) {
    throw SqlError(SqlState::kDuplicateObject, label_exists_message(label));
  }
  update_enum(command, type.oid, [&](EnumEntry& /*entry*/, EnumDefinition& definition) {
    definition.labels[position].name = label;
  });
  check_views_outlive_label(command, old_label);
}

void add_enum_label(Command& command, const EnumEntry& type, const ast::AlterEnum& statement) {
  if (type.definition->find_name(statement.label) != nullptr) {
    const std::string message = label_exists_message(statement.label);
    if (!statement.if_not_exists) throw SqlError(SqlState::kDuplicateObject, message);
    command.notice(message + ", skipping", SqlState::kDuplicateObject);
    return;
  }
  std::size_t position = type.definition->labels.size();
  if (statement.neighbor) {
    position = position_of_label(*type.definition, *statement.neighbor);
    if (statement.after_neighbor) ++position;
  }
  update_enum(command, type.oid, [&](EnumEntry& entry, EnumDefinition& definition) {
    definition.insert(position, statement.label);
    entry.label_oids.insert(entry.label_oids.begin() + static_cast<std::ptrdiff_t>(position),
                            command.allocate_oid());
  });
}

}  // namespace

EnumPtr find_enum(Command& command, const ast::QualifiedName& name) {
  const RelationName resolved = command.resolve(name);
  if (EnumPtr type = command.catalog().find_enum(resolved.schema, resolved.name)) return type;
  const bool may_be_built_in = name.schema.empty() || name.schema == "pg_catalog";
  if ((may_be_built_in && find_builtin_type(name.name) != nullptr) ||
      command.catalog().find_type(resolved.schema, resolved.name) != nullptr) {
    throw SqlError(SqlState::kWrongObjectType, fmt::format("{} is not an enum", name.name));
  }
  return nullptr;
}

EnumPtr require_enum(Command& command, const ast::QualifiedName& name) {
  if (EnumPtr type = find_enum(command, name)) return type;
  throw SqlError(SqlState::kUndefinedObject, fmt::format("type \"{}\" does not exist", name.name));
}

void move_enum(Command& command, Oid type, Oid schema, const std::string& name) {
  claim_enum_name(command, schema, name);
  update_enum(command, type, [&](EnumEntry& entry, EnumDefinition& definition) {
    entry.parent = schema;
    entry.name = name;
    definition.display_name = quote_identifier(name);
  });
}

void register_enum(Command& command, EnumEntry& entry) {
  entry.array_oid = command.allocate_oid();
  entry.label_oids.resize(entry.definition->labels.size());
  std::ranges::generate(entry.label_oids, [&] { return command.allocate_oid(); });
  entry.type =
      &command.catalog().catalog().types().add_enum(entry.oid, entry.array_oid, entry.name);
  entry.type->set_fallback_definition(entry.definition);
}

std::string execute(const ast::CreateEnum& statement, Command& command) {
  CatalogSession& catalog = command.catalog();
  const SchemaPtr schema =
      catalog.creation_schema(command.resolve(statement.name).schema, Lifespan::kPermanent);
  if (schema->is_temporary) throw unsupported("a type in a temporary schema");
  claim_enum_name(command, schema->oid, statement.name.name);

  auto definition = std::make_shared<EnumDefinition>();
  definition->display_name = quote_identifier(statement.name.name);
  for (const std::string& label : statement.labels) {
    catalog.transaction().interrupt().check();
    check_enum_label(label);
    if (definition->find_name(label) != nullptr) {
      throw SqlError(SqlState::kUniqueViolation, label_exists_message(label));
    }
    definition->insert(definition->labels.size(), label);
  }

  auto type = std::make_shared<EnumEntry>();
  type->oid = command.allocate_oid();
  type->database = catalog.database();
  type->parent = schema->oid;
  type->name = statement.name.name;
  type->definition = std::move(definition);
  give_to_creator(command, *type, catalog.current_role());
  register_enum(command, *type);
  catalog.put(type);
  return "CREATE TYPE";
}

std::string execute(const ast::AlterEnum& statement, Command& command) {
  const EnumPtr type = entry_cast<EnumEntry>(
      open_object(command, ast::ObjectKind::kType, statement.name, kAttributeLock));
  check_enum_label(statement.label);
  if (statement.old_label) {
    rename_enum_label(command, *type, *statement.old_label, statement.label);
  } else {
    add_enum_label(command, *type, statement);
  }
  return "ALTER TYPE";
}

}  // namespace sw
