// The configurations and dictionaries of text search.
#pragma once

#include <vector>

#include "catalog/entries/catalog_object.h"
#include "expr/text_search/configuration.h"

namespace sw {

struct SearchConfigurationEntry : EntryOf<ObjectKind::kSearchConfiguration> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;

  fts::Configuration configuration;
};

struct SearchDictionaryEntry : EntryOf<ObjectKind::kSearchDictionary> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  // Throws if the template does not take the options.
  void derive() override;
  void add_dependencies(Dependencies& edges) const override;

  Oid template_oid = kNoOid;
  std::vector<fts::DictionaryOption> options;
  // It came with its template's extension, and goes with that.
  bool is_extension_member = false;
  fts::DictionaryPtr dictionary;
};

// Those of pg_catalog, which all databases share. They are not stored, and so cannot be changed.
std::vector<ObjectPtr> builtin_search_objects();

}  // namespace sw
