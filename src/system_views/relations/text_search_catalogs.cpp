// The catalogs of text search. The parser and the templates are not made of functions here.
#include "catalog/entries/search_entry.h"
#include "catalog/extensions.h"
#include "system_views/relations/relations.h"
#include "types/quoting.h"

namespace sw {
namespace {

void produce_search_parsers(SystemRows& rows) {
  rows.add({{"oid", fts::kDefaultParserOid},
            {"prsname", "default"},
            {"prsnamespace", kSystemSchemaOid}});
}

void produce_search_templates(SystemRows& rows) {
  for (const fts::DictionaryTemplate& each : fts::dictionary_templates()) {
    const Extension* extension = extension_of(each.oid);
    const Oid schema = extension ? schema_of(rows.session(), *extension) : kSystemSchemaOid;
    if (schema == kNoOid) continue;
    rows.add({{"oid", each.oid}, {"tmplname", each.name}, {"tmplnamespace", schema}});
  }
}

void produce_search_dictionaries(SystemRows& rows) {
  for (const auto& entry : rows.all<SearchDictionaryEntry>()) {
    std::string options;
    for (const auto& [name, value, is_number] : entry->options) {
      options += fmt::format("{}{} = {}", options.empty() ? "" : ", ", quote_identifier(name),
                             is_number ? value : quote_literal(value));
    }
    rows.add({{"oid", entry->oid},
              {"dictname", entry->name},
              {"dictnamespace", entry->parent},
              {"dictowner", entry->owner},
              {"dicttemplate", entry->template_oid},
              {"dictinitoption", only_if<std::string_view>(!options.empty(), options)}});
  }
}

void produce_search_configurations(SystemRows& rows) {
  for (const auto& entry : rows.all<SearchConfigurationEntry>()) {
    rows.add({{"oid", entry->oid},
              {"cfgname", entry->name},
              {"cfgnamespace", entry->parent},
              {"cfgowner", entry->owner},
              {"cfgparser", fts::kDefaultParserOid}});
  }
}

void produce_search_mappings(SystemRows& rows) {
  for (const auto& entry : rows.all<SearchConfigurationEntry>()) {
    for (std::size_t type = 0; type < fts::kTokenTypeCount; ++type) {
      int turn = 0;
      for (const Oid dictionary : entry->configuration.dictionaries[type]) {
        rows.add({{"mapcfg", entry->oid},
                  {"maptokentype", type + 1},
                  {"mapseqno", ++turn},
                  {"mapdict", dictionary}});
      }
    }
  }
}

}  // namespace

std::vector<SystemRelation> text_search_catalogs() {
  return {
      {3601, "pg_ts_parser",
       "oid oid, prsname name, prsnamespace oid, prsstart regproc, prstoken regproc, "
       "prsend regproc, prsheadline regproc, prslextype regproc",
       produce_search_parsers},
      {3764, "pg_ts_template",
       "oid oid, tmplname name, tmplnamespace oid, tmplinit regproc, tmpllexize regproc",
       produce_search_templates},
      {3600, "pg_ts_dict",
       "oid oid, dictname name, dictnamespace oid, dictowner oid, dicttemplate oid, "
       "dictinitoption text",
       produce_search_dictionaries},
      {3602, "pg_ts_config", "oid oid, cfgname name, cfgnamespace oid, cfgowner oid, cfgparser oid",
       produce_search_configurations},
      {3603, "pg_ts_config_map", "mapcfg oid, maptokentype int4, mapseqno int4, mapdict oid",
       produce_search_mappings},
  };
}

}  // namespace sw
