#include "types/extensions/extension.h"

#include <algorithm>

#include "types/type_family.h"

namespace sw {
namespace {

// A new one goes at the end, with the next block.
constexpr Extension kExtensions[] = {
    {15600, kPlpgsqlExtension, "1.0", "PL/pgSQL procedural language"},
    {15640, "btree_gin", "1.0 1.1 1.2 1.3", "support for indexing common datatypes in GIN", true},
    {15680, "btree_gist", "1.2 1.3 1.4 1.5 1.6 1.7",
     "support for indexing common datatypes in GiST", true},
    {15720, "citext", "1.4 1.5 1.6", "data type for case-insensitive character strings"},
    {15760, "hstore", "1.4 1.5 1.6 1.7 1.8", "data type for storing sets of (key, value) pairs"},
    {15800, "ltree", "1.1 1.2", "data type for hierarchical tree-like structures"},
    {15840, "pg_trgm", "1.3 1.4 1.5 1.6",
     "text similarity measurement and index searching based on trigrams", true},
    {15880, "pgcrypto", "1.3", "cryptographic functions"},
    {15920, "uuid-ossp", "1.1", "generate universally unique identifiers (UUIDs)"},
    {15960, "unaccent", "1.1", "text search dictionary that removes accents"},
};

constexpr bool lacks_next_block(const Extension& previous, const Extension& next) {
  return next.id != previous.id + kOidsPerExtension;
}
static_assert(std::ranges::adjacent_find(kExtensions, lacks_next_block) == std::end(kExtensions));

struct ExtensionTypes {
  ExtensionTypes() {
    add_citext_type(list);
    for (const auto& type : list.all()) all.push_back(type.get());
  }

  TypeList list;
  std::vector<const Type*> all;
};

}  // namespace

std::span<const Extension> available_extensions() { return kExtensions; }

const Extension* find_available_extension(std::string_view name) {
  const auto* found = std::ranges::find(kExtensions, name, &Extension::name);
  return found == std::end(kExtensions) ? nullptr : found;
}

const Extension* extension_of(Oid in_its_block) {
  if (in_its_block < kExtensions[0].id) return nullptr;
  const std::size_t block = (in_its_block - kExtensions[0].id) / kOidsPerExtension;
  return block < std::size(kExtensions) ? &kExtensions[block] : nullptr;
}

std::span<const Type* const> extension_types() {
  static const ExtensionTypes types;
  return types.all;
}

const Type* find_extension_type(Oid oid) {
  const std::span<const Type* const> types = extension_types();
  const auto found = std::ranges::find(types, oid, &Type::oid);
  return found == types.end() ? nullptr : *found;
}

const Type* find_extension_type(std::string_view name) {
  const std::span<const Type* const> types = extension_types();
  const auto found = std::ranges::find(types, name, &Type::name);
  return found == types.end() ? nullptr : *found;
}

}  // namespace sw
