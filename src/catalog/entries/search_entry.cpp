#include "catalog/entries/search_entry.h"

#include "catalog/entries/fields.h"
#include "types/extensions/extension.h"

namespace sw {

constinit const ObjectClass SearchConfigurationEntry::kClass = class_for<SearchConfigurationEntry>({
    .kind = ObjectKind::kSearchConfiguration,
    .noun = "text search configuration",
    .names = NameSpace::kSearchConfigurations,
});

constinit const ObjectClass SearchDictionaryEntry::kClass = class_for<SearchDictionaryEntry>({
    .kind = ObjectKind::kSearchDictionary,
    .noun = "text search dictionary",
    .names = NameSpace::kSearchDictionaries,
});

namespace fts {

void list_fields(Fields& io, DictionaryOption& option) {
  io(1, option.name);
  io(2, option.value);
  io(3, option.is_number);
}

// Each token type's number is its tag.
void list_fields(Fields& io, Configuration& configuration) {
  Fields::Tag tag = 0;
  for (std::vector<Oid>& dictionaries : configuration.dictionaries)
    io.reference(++tag, dictionaries);
}

}  // namespace fts

void SearchConfigurationEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io(20, configuration);
}

void SearchConfigurationEntry::add_dependencies(Dependencies& edges) const {
  for (const std::vector<Oid>& dictionaries : configuration.dictionaries) {
    for (const Oid dictionary : dictionaries) {
      if (dictionary >= kFirstUserOid) edges.push_back({{oid}, {dictionary}});
    }
  }
}

void SearchDictionaryEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io(20, template_oid);
  io(21, options);
  io(22, is_extension_member);
}

void SearchDictionaryEntry::add_dependencies(Dependencies& edges) const {
  using enum Dependency::Kind;
  if (const Extension* extension = extension_of(template_oid)) {
    edges.push_back({{oid}, {extension->id}, is_extension_member ? kAutomatic : kNormal});
  }
}

void SearchDictionaryEntry::derive() { dictionary = fts::template_of(template_oid).make(options); }

std::vector<ObjectPtr> builtin_search_objects() {
  std::vector<ObjectPtr> objects;
  for (const fts::BuiltinLanguage& language : fts::builtin_languages()) {
    const bool stems = language.template_oid == fts::kSnowballTemplateOid;
    auto configuration = std::make_shared<SearchConfigurationEntry>();
    configuration->oid = language.configuration_oid;
    configuration->name = language.name;
    configuration->comment = stems ? fmt::format("configuration for {} language", language.name)
                                   : "simple configuration";
    configuration->configuration = *language.configuration;

    auto dictionary = std::make_shared<SearchDictionaryEntry>();
    dictionary->oid = language.dictionary_oid;
    dictionary->name = language.dictionary_name;
    dictionary->comment = stems ? fmt::format("snowball stemmer for {} language", language.name)
                                : "simple dictionary: just lower case and check for stopword";
    dictionary->template_oid = language.template_oid;
    dictionary->options = language.options;
    dictionary->dictionary = language.dictionary;

    configuration->parent = dictionary->parent = kSystemSchemaOid;
    objects.insert(objects.end(), {configuration, dictionary});
  }
  return objects;
}

}  // namespace sw
