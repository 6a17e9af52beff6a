// CREATE TYPE ... AS ENUM, and ALTER TYPE on its labels.
#include "catalog/entries/enum_entry.h"
#include "commands/ddl/object_lookup.h"
#include "commands/ddl/types.h"
#include "commands/statements.h"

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

std::string execute(const ast::CreateEnum& statement, Command& command) {
  auto type = std::make_shared<EnumEntry>();
  place_type(command, *type, statement.name);
  auto definition = std::make_shared<EnumDefinition>();
  for (const std::string& label : statement.labels) {
    command.txn().interrupt().check();
    check_enum_label(label);
    if (definition->find_name(label) != nullptr) {
      throw SqlError(SqlState::kUniqueViolation, label_exists_message(label));
    }
    definition->insert(definition->labels.size(), label);
    type->label_oids.push_back(command.allocate_oid());
  }
  type->definition = std::move(definition);
  put_new_type(command, type);
  return "CREATE TYPE";
}

std::string execute(const ast::AlterEnum& statement, Command& command) {
  const EnumPtr type = entry_cast<EnumEntry>(
      open_object(command, ast::ObjectKind::kType, statement.name, kAttributeLock));
  if (type == nullptr) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("{} is not an enum", statement.name.name));
  }
  check_enum_label(statement.label);
  if (statement.old_label) {
    rename_enum_label(command, *type, *statement.old_label, statement.label);
  } else {
    add_enum_label(command, *type, statement);
  }
  return "ALTER TYPE";
}

}  // namespace sw
