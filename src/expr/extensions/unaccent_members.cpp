// The functions of the extension unaccent. Its dictionary is an entry of the catalog, which
// CREATE EXTENSION makes, since configurations refer to it as to any other.
#include "expr/extensions/members.h"
#include "expr/text_search/configuration.h"
#include "expr/text_search/unaccent.h"

namespace sw {
namespace {

Value unaccent_text(const Call& call) {
  std::string plain;
  fts::append_unaccented(call.bytes(0), plain);
  return call.copy(plain);
}

Value unaccent_by_dictionary(const Call& call) {
  using enum fts::Dictionary::Verdict;
  const fts::DictionaryPtr dictionary =
      fts::require_dictionary(static_cast<Oid>(call.integer(0)), call.context.format);
  std::string plain;
  const fts::Dictionary::Verdict verdict = dictionary->lexize(call.bytes(1), plain);
  return verdict == kUnknown || verdict == kStopWord ? call[1] : call.copy(plain);
}

}  // namespace

void add_unaccent_members(FunctionRegistry& registry) {
  registry.add("unaccent(text) -> text", unaccent_text).stable();
  registry.add("unaccent(regdictionary, text) -> text", unaccent_by_dictionary).stable();
}

}  // namespace sw
