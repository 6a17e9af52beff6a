#include "system_views/search_names.h"

#include "catalog/entries/search_entry.h"
#include "catalog/identifier_list.h"
#include "system_views/catalog_names.h"
#include "types/quoting.h"

namespace sw {
namespace {

const ObjectClass& class_named_by(Oid reg_type) {
  return reg_type == type_oid::kRegconfig ? SearchConfigurationEntry::kClass
                                          : SearchDictionaryEntry::kClass;
}

}  // namespace

ObjectPtr require_search_object(CatalogSession& catalog, Oid reg_type, std::string_view text) {
  const std::vector<std::string> parts = split_dotted_name(text, 3);
  if (parts.size() == 3 && parts.front() != catalog.database_name()) {
    throw unsupported("a reference to another database");
  }
  const std::string schema = parts.size() > 1 ? parts.end()[-2] : "";
  const ObjectClass& wanted = class_named_by(reg_type);
  if (ObjectPtr found = catalog.find_member(wanted.names, schema, parts.back())) return found;
  if (!schema.empty() && catalog.find_schema(schema) == nullptr) {
    throw SqlError(SqlState::kInvalidSchemaName,
                   fmt::format("schema \"{}\" does not exist", schema));
  }
  throw SqlError(SqlState::kUndefinedObject,
                 fmt::format("{} \"{}{}{}\" does not exist", wanted.noun, schema,
                             schema.empty() ? "" : ".", parts.back()));
}

std::string search_object_name(CatalogSession& catalog, Oid reg_type, const CatalogObject& object) {
  if (object.kind != class_named_by(reg_type).kind) return "";
  return catalog.is_visible(object) ? quote_identifier(object.name)
                                    : qualified_name_of(*catalog.latest(), object);
}

// Parallel workers call these two, and so does a clone as it builds the indexes of another
// database.
fts::ConfigurationPtr CatalogNames::search_configuration(Oid oid) const {
  const auto entry = entry_cast<SearchConfigurationEntry>(catalog_.peek_latest(oid));
  return entry == nullptr ? nullptr : fts::ConfigurationPtr(entry, &entry->configuration);
}

fts::DictionaryPtr CatalogNames::search_dictionary(Oid oid) const {
  const auto entry = entry_cast<SearchDictionaryEntry>(catalog_.peek_latest(oid));
  return entry == nullptr ? nullptr : entry->dictionary;
}

}  // namespace sw
