// CREATE and ALTER of the configurations and dictionaries of text search. As in PostgreSQL, a
// change leaves alone the vectors and indexes that were made before it.
#include "commands/ddl/text_search.h"

#include <algorithm>
#include <set>

#include "catalog/entries/search_entry.h"
#include "catalog/extensions.h"
#include "commands/ddl/object_lookup.h"
#include "commands/statements.h"

namespace sw {
namespace {

const ObjectClass& search_class_of(ast::ObjectKind kind) {
  return kind == ast::ObjectKind::kSearchConfiguration ? SearchConfigurationEntry::kClass
                                                       : SearchDictionaryEntry::kClass;
}

std::string written_search_name(const ast::QualifiedName& name) {
  return name.schema.empty() ? name.name : name.schema + "." + name.name;
}

// As find_search_object(), but it takes the built-in ones too.
ObjectPtr look_up_search_object(Command& command, const ObjectClass& wanted,
                                const ast::QualifiedName& name, bool if_exists = false) {
  const RelationName resolved = command.resolve(name);
  CatalogSession& catalog = command.catalog();
  if (ObjectPtr found = catalog.find_member(wanted.names, resolved.schema, resolved.name)) {
    return found;
  }
  const bool lacks_schema = !name.schema.empty() && catalog.find_schema(name.schema) == nullptr;
  const std::string message =
      lacks_schema
          ? fmt::format("schema \"{}\" does not exist", name.schema)
          : fmt::format("{} \"{}\" does not exist", wanted.noun, written_search_name(name));
  if (!if_exists) {
    throw SqlError(lacks_schema ? SqlState::kInvalidSchemaName : SqlState::kUndefinedObject,
                   message);
  }
  command.notice(message + ", skipping");
  return nullptr;
}

void claim_search_name(Command& command, const CatalogObject& object, Oid schema,
                       const std::string& name, SqlState if_taken) {
  if (command.catalog().claim_name(object.object_class().names, schema, name)) return;
  throw SqlError(if_taken,
                 fmt::format("{} \"{}\" already exists in schema \"{}\"", to_string(object.kind),
                             name, command.latest()->find(schema)->name));
}

Oid schema_for_search_object(Command& command, std::string_view name) {
  const SchemaPtr schema = command.catalog().creation_schema(name, Lifespan::kPermanent);
  if (schema->is_temporary) throw unsupported("an object of text search in a temporary schema");
  return schema->oid;
}

void add_search_entry(Command& command, const std::shared_ptr<CatalogObject>& entry, Oid schema,
                      const std::string& name) {
  entry->derive();
  entry->parent = schema;
  // PostgreSQL leaves this to its catalog's unique index, and scripts catch that error.
  claim_search_name(command, *entry, schema, name, SqlState::kUniqueViolation);
  entry->oid = command.allocate_oid();
  entry->database = command.catalog().database();
  entry->name = name;
  entry->owner = command.catalog().current_role();
  command.catalog().put(entry);
}

void create_search_entry(Command& command, const std::shared_ptr<CatalogObject>& entry,
                         const ast::QualifiedName& name) {
  const Oid schema = schema_for_search_object(command, command.resolve(name).schema);
  add_search_entry(command, entry, schema, name.name);
}

void relocate_search_object(Command& command, const CatalogObject& object, Oid schema,
                            const std::string& name) {
  claim_search_name(command, object, schema, name, SqlState::kDuplicateObject);
  command.update_object(object.oid, [&](CatalogObject& entry) {
    entry.parent = schema;
    entry.name = name;
  });
}

const ast::QualifiedName& search_option_value(const ast::SearchOption& option) {
  if (option.value) return *option.value;
  throw SqlError(SqlState::kSyntaxError, fmt::format("{} requires a parameter", option.name));
}

fts::DictionaryOption to_dictionary_option(const ast::SearchOption& option) {
  return {option.name, written_search_name(search_option_value(option)), option.is_number};
}

Oid require_search_template(CatalogSession& catalog, const ast::QualifiedName& name) {
  const std::vector<SchemaPtr> searched = name.schema.empty()
                                              ? catalog.search_path(true)
                                              : std::vector{catalog.find_schema(name.schema)};
  for (const fts::DictionaryTemplate& candidate : fts::dictionary_templates()) {
    const Extension* extension = extension_of(candidate.oid);
    const Oid home = extension == nullptr ? kSystemSchemaOid : schema_of(catalog, *extension);
    const auto is_home = [&](const SchemaPtr& schema) { return schema && schema->oid == home; };
    if (candidate.name == name.name && std::ranges::any_of(searched, is_home)) return candidate.oid;
  }
  throw SqlError(
      SqlState::kUndefinedObject,
      fmt::format("text search template \"{}\" does not exist", written_search_name(name)));
}

// Their indexes; those of all if there are no names.
std::set<std::size_t> require_token_types(const ast::NameList& names) {
  const auto types = fts::token_type_names();
  std::set<std::size_t> indexes;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(types, name, &fts::TokenTypeName::alias);
    if (found == types.end()) {
      throw SqlError(SqlState::kInvalidParameterValue,
                     fmt::format("token type \"{}\" does not exist", name));
    }
    indexes.insert(found - types.begin());
  }
  for (std::size_t i = 0; i < types.size() && names.empty(); ++i) indexes.insert(i);
  return indexes;
}

void change_mapping(const ast::AlterSearchMapping& statement, const std::vector<Oid>& dictionaries,
                    std::string_view token_type, std::vector<Oid>& mapped, Command& command) {
  using enum ast::AlterSearchMapping::Action;
  if (statement.action == kReplace) {
    std::ranges::replace(mapped, dictionaries.front(), dictionaries.back());
    return;
  }
  const std::string subject = fmt::format("mapping for token type \"{}\"", token_type);
  if (statement.action == kAdd && !mapped.empty()) {
    throw SqlError(SqlState::kUniqueViolation, subject + " already exists");
  }
  if (statement.action == kDrop && mapped.empty()) {
    if (!statement.if_exists)
      throw SqlError(SqlState::kUndefinedObject, subject + " does not exist");
    command.notice(subject + " does not exist, skipping");
  }
  mapped = dictionaries;
}

}  // namespace

ObjectPtr find_search_object(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name,
                             bool if_exists) {
  ObjectPtr object = look_up_search_object(command, search_class_of(kind), name, if_exists);
  if (object == nullptr || object->database != kNoOid) return object;
  command.require_ownership(*object);
  throw unsupported(fmt::format("changing the built-in {}", command.describe(*object)))
      .hint("Create one of your own, and change that.");
}

void check_search_object_is_removable(Command& command, const CatalogObject& object) {
  const auto* dictionary = object.as<SearchDictionaryEntry>();
  if (dictionary == nullptr || !dictionary->is_extension_member) return;
  const std::string_view extension = extension_of(dictionary->template_oid)->name;
  throw SqlError(SqlState::kDependentObjectsStillExist,
                 fmt::format("cannot drop {} because extension {} requires it",
                             command.describe(object), extension))
      .hint(fmt::format("You can drop extension {} instead.", extension));
}

void place_extension_dictionary(Command& command, const ExtensionEntry& extension) {
  if (&definition_of(extension) != extension_of(fts::kUnaccentTemplateOid)) return;
  for (const Dependency& edge : command.latest()->dependencies_on({extension.oid})) {
    const auto member = command.get<SearchDictionaryEntry>(edge.dependent.object);
    if (member == nullptr || !member->is_extension_member) continue;
    const ObjectPtr locked = command.lock(member->oid, kAttributeLock);
    if (locked != nullptr && locked->parent != extension.schema) {
      relocate_search_object(command, *locked, extension.schema, locked->name);
    }
    return;
  }
  auto entry = std::make_shared<SearchDictionaryEntry>();
  entry->template_oid = fts::kUnaccentTemplateOid;
  entry->options = {{"rules", "unaccent"}};
  entry->is_extension_member = true;
  add_search_entry(command, entry, extension.schema, "unaccent");
}

void rename_search_object(Command& command, const ast::Rename& statement) {
  const ObjectPtr object =
      open_object(command, statement.object.kind, statement.object.name, kAttributeLock);
  command.require_create_in(object->parent);
  relocate_search_object(command, *object, object->parent, statement.new_name);
}

void move_search_object(Command& command, const ast::SetSchema& statement) {
  const ObjectPtr object =
      open_object(command, statement.object.kind, statement.object.name, kAttributeLock);
  const Oid schema = schema_for_search_object(command, statement.schema);
  if (schema != object->parent) relocate_search_object(command, *object, schema, object->name);
}

std::string execute(const ast::CreateSearchConfiguration& statement, Command& command) {
  auto entry = std::make_shared<SearchConfigurationEntry>();
  bool has_parser = false;
  ObjectPtr source;
  for (const ast::SearchOption& option : statement.options) {
    if (option.name == "parser") {
      fts::check_parser_name(search_option_value(option).schema, search_option_value(option).name);
      has_parser = true;
    } else if (option.name == "copy") {
      source = look_up_search_object(command, SearchConfigurationEntry::kClass,
                                     search_option_value(option));
      entry->configuration = source->as<SearchConfigurationEntry>()->configuration;
    } else {
      throw SqlError(
          SqlState::kSyntaxError,
          fmt::format("text search configuration parameter \"{}\" not recognized", option.name));
    }
  }
  if (has_parser && source != nullptr) {
    throw SqlError(SqlState::kSyntaxError, "cannot specify both PARSER and COPY options");
  }
  create_search_entry(command, entry, statement.name);
  return "CREATE TEXT SEARCH CONFIGURATION";
}

std::string execute(const ast::AlterSearchMapping& statement, Command& command) {
  const ObjectPtr object = open_object(command, ast::ObjectKind::kSearchConfiguration,
                                       statement.configuration, kAttributeLock);
  const std::set<std::size_t> token_types = require_token_types(statement.token_types);
  std::vector<Oid> dictionaries;
  for (const ast::QualifiedName& name : statement.dictionaries) {
    dictionaries.push_back(
        look_up_search_object(command, SearchDictionaryEntry::kClass, name)->oid);
  }
  command.update<SearchConfigurationEntry>(object->oid, [&](SearchConfigurationEntry& entry) {
    for (const std::size_t type : token_types) {
      change_mapping(statement, dictionaries, fts::token_type_names()[type].alias,
                     entry.configuration.dictionaries[type], command);
    }
  });
  return "ALTER TEXT SEARCH CONFIGURATION";
}

std::string execute(const ast::CreateSearchDictionary& statement, Command& command) {
  auto entry = std::make_shared<SearchDictionaryEntry>();
  for (const ast::SearchOption& option : statement.options) {
    if (option.name == "template") {
      entry->template_oid = require_search_template(command.catalog(), search_option_value(option));
    } else {
      entry->options.push_back(to_dictionary_option(option));
    }
  }
  if (entry->template_oid == kNoOid) {
    throw SqlError(SqlState::kInvalidObjectDefinition, "text search template is required");
  }
  create_search_entry(command, entry, statement.name);
  return "CREATE TEXT SEARCH DICTIONARY";
}

// An option without a value is removed.
std::string execute(const ast::AlterSearchDictionary& statement, Command& command) {
  const ObjectPtr object =
      open_object(command, ast::ObjectKind::kSearchDictionary, statement.name, kAttributeLock);
  command.update<SearchDictionaryEntry>(object->oid, [&](SearchDictionaryEntry& entry) {
    for (const ast::SearchOption& option : statement.options) {
      std::erase_if(entry.options, [&](const auto& old) { return old.name == option.name; });
      if (option.value) entry.options.push_back(to_dictionary_option(option));
    }
  });
  return "ALTER TEXT SEARCH DICTIONARY";
}

}  // namespace sw
