// The extensions that CREATE EXTENSION can install. Their members are compiled in under fixed oids,
// and catalog/extensions.h decides which of them a database has, and in which schema. Thread-safe.
#pragma once

#include <span>
#include <string_view>

#include "types/type.h"

namespace sw {

// Each extension owns a block of this many oids: its own, and then those of its types and its
// operator classes. Those of its functions and casts are in expr/builtin_oids.cpp.
inline constexpr Oid kOidsPerExtension = 40;

struct Extension {
  // The same in every database, and stored. What uses a member depends on this oid, and a member
  // function has it in place of a schema.
  Oid id;
  std::string_view name;
  // Those that PostgreSQL 15 offers, oldest first and separated by blanks. Here all are alike.
  std::string_view versions;
  std::string_view comment;
  // Its members can be used by their bare names even where it is not installed or not on the path.
  bool is_always_usable = false;

  std::string_view default_version() const { return versions.substr(versions.rfind(' ') + 1); }
};

// Every database has this one, in pg_catalog.
inline constexpr std::string_view kPlpgsqlExtension = "plpgsql";

std::span<const Extension> available_extensions();
// These give null if there is none.
const Extension* find_available_extension(std::string_view name);
const Extension* extension_of(Oid in_its_block);

// With their arrays. builtin_types() lacks them, and find_builtin_type() finds them only by oid.
std::span<const Type* const> extension_types();
// These give null if there is none.
const Type* find_extension_type(Oid oid);
const Type* find_extension_type(std::string_view name);

namespace type_oid {
inline constexpr Oid kCitext = 15721;
inline constexpr Oid kHstore = 15761;
inline constexpr Oid kLtree = 15801;
inline constexpr Oid kLquery = 15803;
inline constexpr Oid kLtxtquery = 15805;
}  // namespace type_oid

class TypeList;
void add_citext_type(TypeList& types);
void add_hstore_type(TypeList& types);
void add_ltree_types(TypeList& types);

}  // namespace sw
