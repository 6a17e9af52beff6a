// The functions and operators of the extensions. Each file here is one line in members.cpp.
#pragma once

#include "expr/function_registry.h"

namespace sw {

// Requires: those of pg_catalog are registered.
void add_extension_members(FunctionRegistry& registry);

void add_btree_gist_members(FunctionRegistry& registry);
void add_citext_members(FunctionRegistry& registry);
void add_pg_trgm_members(FunctionRegistry& registry);
void add_pgcrypto_ciphers(FunctionRegistry& registry);
void add_pgcrypto_hashes(FunctionRegistry& registry);
void add_unaccent_members(FunctionRegistry& registry);
void add_uuid_ossp_members(FunctionRegistry& registry);

}  // namespace sw
